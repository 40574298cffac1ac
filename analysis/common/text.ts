/** Cuts to `max` UTF-16 units, marks the cut, and never splits a surrogate pair. */
export function truncate(text: string, max: number): string {
  if (text.length <= max) return text;
  const last = text.charCodeAt(max - 2);
  return `${text.slice(0, last >= 0xd800 && last <= 0xdbff ? max - 2 : max - 1)}…`;
}

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
