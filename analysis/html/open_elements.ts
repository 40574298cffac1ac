import { wordSet } from "../policy/mod.ts";
import type { Style } from "./css.ts";

/** Browsers flatten the tree at about this depth too. */
const MAX_DEPTH = 512;
/** How many unclosed elements an end tag may close. */
const MAX_UNCLOSED = 24;

const TABLE_PARTS = wordSet("table tbody thead tfoot tr td th caption");

export interface OpenElement {
  name: string;
  removed: boolean;
  invisible: boolean;
  tinyFont: boolean;
  /** Inside SVG or MathML, where no element holds raw text and `/>` closes. */
  foreign: boolean;
}

const ROOT: OpenElement = { name: "", removed: false, invisible: false, tinyFont: false, foreign: false };

/** The stack of open elements, with the visibility that each hands to its children. */
export class OpenElements {
  top = ROOT;
  #stack = [ROOT];

  get depth(): number {
    return this.#stack.length;
  }

  /** What an element with this style would be, here. */
  child(name: string, style: Style): OpenElement {
    const parent = this.top;
    return {
      name,
      removed: parent.removed || !!style.removed,
      invisible: style.invisible ?? parent.invisible,
      tinyFont: style.tinyFont ?? parent.tinyFont,
      foreign: name === "svg" || name === "math" || (parent.foreign && name !== "foreignobject"),
    };
  }

  push(element: OpenElement): void {
    if (this.#stack.length < MAX_DEPTH) this.#stack.push(this.top = element);
  }

  /** Closes the nearest such element. As in a browser, a stray end tag does not reach out of its table or cell. */
  close(name: string): boolean {
    const stack = this.#stack;
    for (let i = stack.length - 1; i > 0 && i >= stack.length - MAX_UNCLOSED; i--) {
      const open = stack[i].name;
      if (open === name) {
        while (stack.length > i) stack.pop();
        this.top = stack[i - 1];
        return true;
      }
      if (open === "table" || ((open === "td" || open === "th") && !TABLE_PARTS.has(name))) break;
    }
    return false;
  }

  /** Closes what a start tag ends by itself. */
  closeImplied(name: string, isBlock: boolean): void {
    if (!isBlock) return;
    if (this.top.name === "p") this.close("p");
    if (name === "tr") this.close("tr");
    else if (name === "td" || name === "th") this.top.name === "tr" || this.close("td") || this.close("th");
    else if (name === this.top.name && (name === "li" || name === "dd" || name === "dt")) this.close(name);
  }
}
