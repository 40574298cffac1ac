import { Tokenizer } from "htmlparser2";
import type { Allowance } from "../common/mod.ts";
import { wordSet } from "../policy/mod.ts";
import { KEPT_COST } from "./limits.ts";
import { decodeAttribute } from "./references.ts";
import { type TagKind, tagKindOf } from "./tag_kinds.ts";

/** The attributes that anything reads. Keeping only these bounds a tag's map. */
const KEPT_ATTRIBUTES = wordSet(`
  href xlink:href src srcset srcdoc poster background data action formaction style class id hidden width height
  type name autocomplete placeholder http-equiv content rel
`);

export interface TokenHandler {
  /** `attributes` is null when the tag has none of interest. */
  startTag(kind: TagKind, attributes: Map<string, string> | null, selfClosing: boolean): void;
  endTag(kind: TagKind): void;
  /** Its character references are not decoded, since those of scripts and styles must not be. It ends at `end`. */
  text(text: string, end: number): void;
  comment(content: string): void;
  eventHandler(name: string, code: string): void;
  isForeign(): boolean;
  /** Ends the reading early. */
  isDone: boolean;
}

/** Feeds whole tags and whole runs of text to a handler, until `tokens` runs out. */
export function readTokens(html: string, { handler, tokens }: { handler: TokenHandler; tokens: Allowance }): void {
  let tag: TagKind;
  let attributes: Map<string, string> | null = null;
  /** Empty while the attribute is one that nothing reads. */
  let attribute = "";
  let isHandler = false;
  let value = "";
  let text = "";
  // Each stray `<` ends a piece of text: adjoining pieces are sliced once.
  let textStart = 0;
  let textEnd = 0;

  function pay(): void {
    if (!tokens.spend() || handler.isDone) tokenizer.pause();
  }

  function takeText(): void {
    if (textEnd > textStart) text += html.slice(textStart, textEnd);
    textStart = textEnd;
  }

  function addText(start: number, end: number): void {
    if (start !== textEnd) {
      if (text || textEnd > textStart) pay();
      takeText();
      textStart = start;
    }
    textEnd = end;
  }

  /** Called at each tag and comment. */
  function flushText(): void {
    pay();
    takeText();
    if (text) handler.text(text, textEnd);
    text = "";
  }

  /** Outside SVG a browser ends `<![CDATA[` at the first `>`, and reads what follows as markup. */
  function readFalseCdata(content: string): void {
    const end = content.indexOf(">");
    if (end < 0 || !tokens.spend(KEPT_COST)) return;
    readTokens(content.slice(end + 1).replaceAll("<![CDATA[", "<!["), { handler, tokens });
  }

  const tokenizer = new Tokenizer({ decodeEntities: false }, {
    ontext: addText,
    ontextentity() {},
    onopentagname(start, end) {
      flushText();
      tag = tagKindOf(html.slice(start, end));
      attributes = null;
    },
    onattribname(start, end) {
      const name = html.slice(start, end).toLowerCase();
      isHandler = name.startsWith("on");
      attribute = isHandler || KEPT_ATTRIBUTES.has(name) ? name : "";
    },
    onattribdata(start, end) {
      if (attribute) value += html.slice(start, end);
    },
    onattribentity() {},
    onattribend() {
      if (!attribute) return;
      value = decodeAttribute(value, tokens);
      if (isHandler) {
        pay();
        if (value) handler.eventHandler(attribute, value);
      } else if (!attributes?.has(attribute)) {
        // The first of duplicate attributes wins.
        (attributes ??= new Map()).set(attribute, value);
      }
      value = "";
    },
    onopentagend: () => handler.startTag(tag, attributes, false),
    onselfclosingtag: () => handler.startTag(tag, attributes, true),
    onclosetag(start, end) {
      flushText();
      handler.endTag(tagKindOf(html.slice(start, end)));
    },
    oncomment(start, end, endOffset) {
      flushText();
      const content = html.slice(start, end - endOffset);
      if (html.startsWith("<![CDATA[", start - 2)) readFalseCdata(content);
      else handler.comment(content);
    },
    oncdata(start, end, endOffset) {
      if (handler.isForeign()) return addText(start, end - endOffset);
      flushText();
      readFalseCdata(html.slice(start, end + 1));
    },
    ondeclaration() {},
    onprocessinginstruction() {},
    onend: flushText,
    isInForeignContext: () => handler.isForeign(),
  });
  tokenizer.write(html);
  if (tokenizer.running) tokenizer.end();
}
