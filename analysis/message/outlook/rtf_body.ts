/** Reads the body that Outlook keeps as RTF: HTML wrapped in it (MS-OXRTFEX), or else its text and hyperlinks. */
import type { Budget, Limit } from "../../common/mod.ts";
import { byteString } from "../../bytes/mod.ts";
import { replaceText } from "../replace_text.ts";
import { FONT_CODE_PAGES, RunDecoder } from "./code_pages.ts";
import { type RtfListener, scanRtf } from "./rtf_tokens.ts";

export interface RtfBody {
  /** Null when the RTF only wraps HTML. */
  text: string | null;
  /** For plain RTF, only when it has hyperlinks: the text with them as anchors. */
  html: string | null;
}

interface Group {
  target: "body" | "tag" | "fonts" | "instruction" | "ignored";
  /** Inside `\htmlrtf`: there for RTF readers only. */
  muted: boolean;
  font: number;
  /** Characters that stand in for each `\u`. */
  fallback: number;
  endsLink: boolean;
}

/** Deeper groups share the state of the last one. */
const GROUP_DEPTH: Limit = { amount: 256, name: { en: "256 nested RTF groups", fr: "256 groupes RTF imbriqués" } };
const FONTS: Limit = { amount: 4096, name: { en: "4,096 RTF fonts", fr: "4 096 polices RTF" } };

const HYPERLINK = /HYPERLINK\s{1,20}(?:\\[a-z]\s{1,20}){0,3}(?:"([^"]*)"|(\S+))/i;
const IGNORED = new Set(["colortbl", "stylesheet", "info", "pict", "objdata", "pntext", "listtext"]);
const CHARACTERS = new Map(Object.entries({
  par: "\n",
  line: "\n",
  row: "\n",
  "\n": "\n",
  "\r": "\n",
  tab: "\t",
  cell: "\t",
  "~": "\u00a0",
  _: "-",
  lquote: "‘",
  rquote: "’",
  ldblquote: "“",
  rdblquote: "”",
  bullet: "•",
  endash: "–",
  emdash: "—",
}));

export function readRtfBody(rtf: Uint8Array, budget: Budget): RtfBody {
  const reader = new RtfReader(new RunDecoder(budget)), body = reader.read(byteString(rtf));
  for (const limit of reader.passed) budget.refuse(limit, { excessive: true });
  return body;
}

function escapeHtml(text: string): string {
  return replaceText(replaceText(replaceText(text, "&", "&amp;"), "<", "&lt;"), '"', "&quot;");
}

class RtfReader implements RtfListener {
  readonly passed = new Set<Limit>();
  #group: Group = { target: "body", muted: false, font: 0, fallback: 1, endsLink: false };
  #outer: Group[] = [];
  #excessDepth = 0;
  #fonts = new Map<number, number>();
  #codePage = 1252;
  #wrapsHtml = false;
  #isOptional = false;
  #toSkip = 0;
  /** Bytes wait here, since one character may take several. */
  #pending = "";
  #text = "";
  #instruction = "";
  /** Where anchors open and close in the text. */
  #tags: { at: number; tag: string }[] = [];

  constructor(private readonly decoder: RunDecoder) {}

  read(source: string): RtfBody {
    scanRtf(source, this);
    this.#flush();
    return this.#wrapsHtml ? { text: null, html: this.#text } : { text: this.#text, html: this.#withAnchors() };
  }

  #withAnchors(): string | null {
    if (!this.#tags.length) return null;
    const between = (from = 0, to?: number) => replaceText(escapeHtml(this.#text.slice(from, to)), "\n", "<br>");
    const pieces = this.#tags.map(({ at, tag }, index) => between(this.#tags[index - 1]?.at, at) + tag);
    return pieces.join("") + between(this.#tags.at(-1)!.at);
  }

  open(): void {
    this.#flush();
    if (this.#outer.length >= GROUP_DEPTH.amount) {
      this.passed.add(GROUP_DEPTH);
      return void this.#excessDepth++;
    }
    this.#outer.push(this.#group);
    this.#group = { ...this.#group, endsLink: false };
  }

  /** False at the end of the document. */
  close(): boolean {
    this.#flush();
    this.#toSkip = 0;
    if (this.#excessDepth) return this.#excessDepth-- > 0;
    if (this.#group.endsLink) this.#tags.push({ at: this.#text.length, tag: "</a>" });
    const wasInstruction = this.#group.target === "instruction";
    this.#group = this.#outer.pop() ?? this.#group;
    if (wasInstruction && this.#group.target !== "instruction") this.#startLink();
    return this.#outer.length > 0;
  }

  #startLink(): void {
    const [, quoted, bare] = HYPERLINK.exec(this.#instruction) ?? [];
    this.#instruction = "";
    const target = (quoted ?? bare)?.replaceAll("\\\\", "\\");
    if (!target) return;
    this.#tags.push({ at: this.#text.length, tag: `<a href="${escapeHtml(target)}">` });
    this.#group.endsLink = true;
  }

  control(word: string, value: number): void {
    this.#flush();
    const group = this.#group, isOptional = this.#isOptional;
    this.#isOptional = word === "*";
    if (group.target === "ignored") return;
    if (word === "htmltag" && this.#wrapsHtml) group.target = "tag";
    else if (word === "fldinst" && !this.#wrapsHtml) group.target = "instruction";
    else if (isOptional || IGNORED.has(word)) group.target = "ignored";
    else if (word === "fonttbl") group.target = "fonts";
    else if (word === "htmlrtf") group.muted = value !== 0 && this.#wrapsHtml;
    else if (word === "fromhtml") this.#wrapsHtml = true;
    else if (word === "ansicpg") this.#codePage = value;
    else if (word === "f") group.font = value;
    else if (word === "uc") group.fallback = Math.max(0, value);
    else if (word === "fcharset" && FONT_CODE_PAGES.has(value)) {
      if (this.#fonts.size < FONTS.amount) this.#fonts.set(group.font, FONT_CODE_PAGES.get(value)!);
      else this.passed.add(FONTS);
    } else if (word === "u") {
      this.#addText(String.fromCharCode(value));
      this.#toSkip = group.fallback;
    } else if (CHARACTERS.has(word)) this.#addText(CHARACTERS.get(word)!);
  }

  bytes(bytes: string): void {
    this.#pending += bytes.slice(this.#toSkip);
    this.#toSkip = Math.max(0, this.#toSkip - bytes.length);
  }

  #flush(): void {
    const bytes = this.#pending;
    if (!bytes) return;
    this.#pending = "";
    if (this.#group.target === "ignored") return;
    if (!/[\x80-\xff]/.test(bytes)) return this.#addText(bytes);
    const fontPage = this.#group.target === "body" ? this.#fonts.get(this.#group.font) : null;
    this.#addText(this.decoder.decode(bytes, fontPage ?? this.#codePage));
  }

  #addText(text: string): void {
    const { target, muted } = this.#group;
    if (target === "instruction") this.#instruction += text;
    else if (target === "tag" || (target === "body" && !muted)) this.#text += text;
  }
}
