import { Allowance, Budget } from "../common/mod.ts";
import { findTextLinks, type FoundLink, MENTIONS } from "../links/mod.ts";
import { Collector } from "./collector.ts";
import { KEPT_COST, TOKENS } from "./limits.ts";
import { type OpenElement, OpenElements } from "./open_elements.ts";
import { decodeText } from "./references.ts";
import { NO_STYLE, Styles } from "./styles.ts";
import type { TagKind } from "./tag_kinds.ts";
import { isBlank, TextBuffer } from "./text_buffer.ts";
import { readTokens, type TokenHandler } from "./tokens.ts";
import type { HtmlFacts } from "./types.ts";

const MAY_HOLD_URL = /href|src|url\(|action|background\s*=|refresh|<script/i;
const LETTER = /^[\p{L}\p{N}]/u;
const NO_ATTRIBUTES = new Map<string, string>();

interface Anchor {
  link: FoundLink;
  name: string;
  depth: number;
  /** Its range in the visible text. */
  start: number;
  end: number;
}

/** Reads an HTML or SVG document in one pass, as a browser would. */
export function scanHtml(html: string, budget: Budget): HtmlFacts {
  const tokens = new Allowance(TOKENS, budget), room = budget.left(MENTIONS);
  const collector = new Collector(tokens, { room });
  const scanner = new Scanner(collector, { tokens, readsComments: true });
  const { text, unlinkedText } = scanner.scan(html);
  tokens.settle();
  const { links, images, dataImages, forms, active, base } = collector;
  if (base) { for (const link of links) link.base = base; }
  for (const link of findTextLinks(unlinkedText, { room: room - links.length })) links.push(link);
  const { hidden, hiddenSplits } = scanner;
  return { links, text, hiddenText: hidden.text, hiddenSplits, images, dataImages, forms: forms.all, active };
}

/** Where in the markup a range of `scanHtml`'s text lies: from the end of the text before it, to the end of its own. */
export function locateText(html: string, range: { start: number; end: number }): { start: number; end: number } {
  // It stops inside what an earlier scan has paid for.
  const tokens = new Allowance(TOKENS, new Budget()), found = { start: 0, end: 0 };
  const scanner = new Scanner(new Collector(tokens, { room: 0 }), { tokens, readsComments: false });
  scanner.onShown = (length, offset) => {
    if (scanner.isDone) return;
    if (length <= range.start) found.start = offset;
    found.end = offset;
    scanner.isDone = length >= range.end;
  };
  scanner.scan(html);
  return found;
}

class Scanner implements TokenHandler {
  isDone = false;
  /** Told of the visible text's length after each run of it, and of where that run ends in the markup. */
  onShown?: (length: number, offset: number) => void;
  hidden = new TextBuffer();
  hiddenSplits = 0;
  #visible = new TextBuffer();
  #open = new OpenElements();
  #anchors: Anchor[] = [];
  #anchor: Anchor | null = null;
  #unshown: { name: string; attributes: Map<string, string>; content: string } | null = null;
  #styles: Styles;
  #tokens: Allowance;
  #hiddenSinceVisible = false;
  #collector: Collector;
  #readsComments: boolean;

  constructor(collector: Collector, { tokens, readsComments }: { tokens: Allowance; readsComments: boolean }) {
    this.#tokens = tokens;
    this.#styles = new Styles(tokens);
    this.#collector = collector;
    this.#readsComments = readsComments;
  }

  scan(html: string): { text: string; unlinkedText: string } {
    readTokens(html, { handler: this, tokens: this.#tokens });
    this.#endUnshown();
    this.#endAnchor();
    const { text } = this.#visible;
    let unlinkedText = "";
    let copied = 0;
    for (const { link, start, end } of this.#anchors) {
      link.text = text.slice(start, end).trim();
      if (link.raw.startsWith("#")) continue;
      unlinkedText += `${text.slice(copied, start)} `;
      copied = end;
    }
    return { text, unlinkedText: unlinkedText + text.slice(copied) };
  }

  startTag(kind: TagKind, written: Map<string, string> | null, selfClosing: boolean): void {
    const open = this.#open;
    const attributes = written ?? NO_ATTRIBUTES;
    const { name, isBlock } = kind;
    this.#endUnshown();
    if (open.top.foreign && kind.leavesForeign) open.close("svg") || open.close("math");
    if (name === "a" && this.#anchor?.name === "a") this.endTag(kind);
    open.closeImplied(name, isBlock && name !== "br");
    if (isBlock) this.#leaveCell(name);

    const style = written ? this.#styles.of(name, written) : NO_STYLE;
    const css = written?.get("style");
    if (css?.includes("(")) this.#collector.addCss(css);
    const element = open.child(name, style);
    if (isBlock) this.#breakLine(element);
    const hidden = element.removed || element.invisible;
    const link = this.#collector.addElement({ name, attributes, style, hidden, link: this.#anchor?.link.raw ?? null });
    const isEmpty = kind.isVoid || (selfClosing && (element.foreign || name.includes(":")));
    if (isEmpty) return;
    if (link) {
      this.#endAnchor();
      this.#anchor = { link, name, depth: open.depth, start: this.#visible.text.length, end: 0 };
    }
    // A browser closes the head by itself, so it must not pass its style on.
    if (kind.isUnshown) this.#unshown = { name, attributes, content: "" };
    else if (name !== "head") open.push(element);
  }

  endTag({ name, isBlock }: TagKind): void {
    this.#endUnshown();
    const element = this.#open.top;
    const wasOpen = this.#open.close(name);
    if (name === this.#anchor?.name) this.#endAnchor();
    if (name === "form") this.#collector.forms.close();
    if (!isBlock || !(wasOpen || name === "p" || name === "br")) return;
    this.#breakLine(element);
    this.#leaveCell(name);
  }

  text(written: string, end: number): void {
    // Inside SVG, a script is ordinary text, and may hide behind references.
    if (this.#unshown && !this.isForeign()) return void (this.#unshown.content += written);
    const text = decodeText(written, this.#tokens);
    if (this.#unshown) return void (this.#unshown.content += text);
    const { removed, invisible, tinyFont } = this.#open.top;
    if (removed || invisible || tinyFont) {
      this.hidden.add(text);
      this.#hiddenSinceVisible ||= !isBlank(text);
      return;
    }
    if (this.#hiddenSinceVisible) {
      if (LETTER.test(this.#visible.last) && LETTER.test(text)) this.hiddenSplits++;
      this.hidden.separate(" ");
      this.#hiddenSinceVisible = false;
    }
    this.#visible.add(text);
    this.onShown?.(this.#visible.text.length, end);
  }

  /** Outlook renders conditional comments. Their links count; their text only repeats what others are shown. */
  comment(content: string): void {
    if (
      this.#readsComments && /^\s*\[if/i.test(content) && MAY_HOLD_URL.test(content) && this.#tokens.spend(KEPT_COST)
    ) {
      new Scanner(this.#collector, { tokens: this.#tokens, readsComments: false }).scan(content);
    }
  }

  eventHandler(name: string, code: string): void {
    this.#collector.addActive({ kind: "handler", name, url: null, code });
  }

  isForeign(): boolean {
    return this.#open.top.foreign;
  }

  #breakLine(element: OpenElement): void {
    if (!element.removed) this.#visible.separate("\n");
    this.hidden.separate("\n");
  }

  /** An unclosed anchor runs on through later blocks, but not out of its table cell. */
  #leaveCell(name: string): void {
    if (!this.#anchor || this.#open.depth >= this.#anchor.depth) return;
    if (name === "td" || name === "th" || name === "tr" || name === "table") this.#endAnchor();
  }

  #endAnchor(): void {
    const anchor = this.#anchor;
    if (!anchor) return;
    anchor.end = this.#visible.text.length;
    if (anchor.end > anchor.start) this.#anchors.push(anchor);
    this.#anchor = null;
  }

  #endUnshown(): void {
    if (!this.#unshown) return;
    const { name, attributes, content } = this.#unshown;
    this.#unshown = null;
    if (name === "script") this.#collector.addScript(attributes, content);
    if (name !== "style") return;
    this.#collector.addCss(content);
    this.#styles.addSheet(content);
  }
}
