import { findTextLinks, type FoundLink } from "../links/mod.ts";
import { Collector } from "./collector.ts";
import { addHidingRules, parseStyle, type Style } from "./css.ts";
import { type OpenElement, OpenElements } from "./open_elements.ts";
import { decodeText } from "./references.ts";
import type { TagKind } from "./tag_kinds.ts";
import { isBlank, TextBuffer } from "./text_buffer.ts";
import { readTokens, type TokenHandler } from "./tokens.ts";
import type { HtmlFacts } from "./types.ts";

const MAY_HOLD_URL = /href|src|url\(|action|background\s*=|refresh|<script/i;
const LETTER = /^[\p{L}\p{N}]/u;
const NO_ATTRIBUTES = new Map<string, string>();
const NO_STYLE: Style = {};
const MAX_CACHED_STYLES = 1000;
/** V8 hashes a far longer string by its length alone. */
const MAX_CACHED_STYLE_LENGTH = 4096;
const MAX_CLASSES = 50;

interface Anchor {
  link: FoundLink;
  name: string;
  depth: number;
  /** Its range in the visible text. */
  start: number;
  end: number;
}

/** Reads an HTML or SVG document in one pass, as a browser would. */
export function scanHtml(html: string): HtmlFacts {
  const collector = new Collector();
  const scanner = new Scanner(collector, { readsComments: true });
  const { text, unlinkedText } = scanner.scan(html);
  const { links, images, dataImages, forms, active, base } = collector;
  if (base) { for (const link of links) link.base = base; }
  for (const link of findTextLinks(unlinkedText)) links.push(link);
  const { hidden, hiddenSplits } = scanner;
  return { links, text, hiddenText: hidden.text, hiddenSplits, images, dataImages, forms, active };
}

class Scanner implements TokenHandler {
  hidden = new TextBuffer();
  hiddenSplits = 0;
  #visible = new TextBuffer();
  #open = new OpenElements();
  #anchors: Anchor[] = [];
  #anchor: Anchor | null = null;
  #unshown: { name: string; attributes: Map<string, string>; content: string } | null = null;
  #hidingRules = new Map<string, Style>();
  /** Newsletters repeat a few style attributes hundreds of times. */
  #styles = new Map<string, Style>();
  #hiddenSinceVisible = false;
  #collector: Collector;
  #readsComments: boolean;

  constructor(collector: Collector, { readsComments }: { readsComments: boolean }) {
    this.#collector = collector;
    this.#readsComments = readsComments;
  }

  scan(html: string): { text: string; unlinkedText: string } {
    readTokens(html, this);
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

    const style = written ? this.#styleOf(name, written) : NO_STYLE;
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
    if (name === "form") this.#collector.closeForm();
    if (!isBlock || !(wasOpen || name === "p" || name === "br")) return;
    this.#breakLine(element);
    this.#leaveCell(name);
  }

  text(written: string): void {
    // Inside SVG, a script is ordinary text, and may hide behind references.
    if (this.#unshown && !this.isForeign()) return void (this.#unshown.content += written);
    const text = decodeText(written);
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
  }

  /** Outlook renders conditional comments. Their links count; their text only repeats what others are shown. */
  comment(content: string): void {
    if (this.#readsComments && /^\s*\[if/i.test(content) && MAY_HOLD_URL.test(content)) {
      new Scanner(this.#collector, { readsComments: false }).scan(content);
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
    addHidingRules(content, this.#hidingRules);
  }

  #styleOf(name: string, attributes: Map<string, string>): Style {
    const css = attributes.get("style");
    let style = css ? this.#styles.get(css) : NO_STYLE;
    if (!style) {
      style = parseStyle(css!);
      if (this.#styles.size < MAX_CACHED_STYLES && css!.length <= MAX_CACHED_STYLE_LENGTH) {
        this.#styles.set(css!, style);
      }
    }
    if (css?.includes("(")) this.#collector.addCss(css);
    const rule = this.#hidingRules.size ? this.#findRule(name, attributes) : undefined;
    if (rule) style = { ...rule, ...style };
    return attributes.has("hidden") ? { removed: true, ...style } : style;
  }

  #findRule(name: string, attributes: Map<string, string>): Style | undefined {
    if (!attributes.has("class") && !attributes.has("id")) return;
    const selectors = attributes.get("class")?.split(/\s+/, MAX_CLASSES).map((word) => `.${word}`) ?? [];
    if (attributes.has("id")) selectors.push(`#${attributes.get("id")}`);
    for (const written of selectors) {
      const selector = written.toLowerCase();
      const rule = this.#hidingRules.get(selector) ?? this.#hidingRules.get(name + selector);
      if (rule) return rule;
    }
  }
}
