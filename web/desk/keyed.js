// @ts-check
/** @typedef {{ key: string, draw(): HTMLElement }} Keyed Its key changes whenever what it draws does. */

/**
 * Gives a function that sets the children of `parent`. It draws only those whose key is new and leaves the others in
 * place, so that results arriving cost little and take neither the focus nor a click.
 * @param {HTMLElement} parent
 */
export function keyedChildren(parent) {
  /** @type {Map<string, HTMLElement>} */
  let drawn = new Map();
  return (/** @type {(Keyed | false)[]} */ wanted) => {
    const focused = document.activeElement, before = drawn;
    drawn = new Map(wanted.filter((child) => !!child).map(({ key, draw }) => [key, before.get(key) ?? draw()]));
    for (const [key, node] of before) if (!drawn.has(key)) node.remove();
    let place = parent.firstChild;
    for (const node of drawn.values()) {
      if (node === place) place = node.nextSibling;
      else parent.insertBefore(node, place);
    }
    if (!(focused instanceof HTMLElement) || focused === document.activeElement) return;
    const heir = focused.isConnected ? focused : document.getElementById(focused.id) ?? parent.closest("main");
    heir?.focus({ preventScroll: true });
  };
}
