import { byteString } from "../../../message/charsets.ts";
import type { Document } from "./document.ts";
import { type Allowance, Dict, Keyword, Lexer, PdfString, type Value } from "./lexer.ts";
import type { Page } from "./pages.ts";

/** A page heavier than this is a drawing or a report, and its text is not cheap. */
const MAX_PACKED_BYTES = 64 * 1024;
const MAX_VALUES = 30_000;
const MAX_STREAMS = 32;
const MAX_TEXT = 20_000;
const MAX_MAPPED_CODES = 100_000;
/** In thousandths of the font size: a wider gap parts two words. */
const WORD_GAP = 180;

interface Font {
  isWide: boolean;
  characters: Map<number, string>;
}

function codeOf({ bytes }: PdfString): number {
  return bytes.length > 1 ? bytes.charCodeAt(0) << 8 | bytes.charCodeAt(1) : bytes.charCodeAt(0);
}

/** Reads the text that a page shows, in drawing order. */
export class TextReader {
  #text = "";
  #allowance: Allowance = { values: MAX_VALUES };
  #streams = 0;
  #mapped = 0;
  #fonts = new Map<Value, Font>();
  #font?: Font;
  #line: Value;

  constructor(readonly document: Document) {}

  read({ dict, resources }: Page): string {
    for (const stream of this.document.list(dict, "Contents")) this.#draw(stream, resources);
    return this.#text.trim();
  }

  *#operations(value: Value): Generator<[string, Value[]]> {
    const stream = this.document.resolve(value);
    if (!(stream instanceof Dict) || !stream.stream || stream.stream.length > MAX_PACKED_BYTES) return;
    const bytes = this.#allowance.values > 0 && ++this.#streams <= MAX_STREAMS && this.document.read(stream);
    const lexer = new Lexer(bytes ? byteString(bytes) : "", this.#allowance);
    let operands: Value[] = [];
    for (let token; (token = lexer.next()) !== undefined;) {
      if (token instanceof Keyword) {
        if (token.word === "ID") lexer.at = lexer.source.indexOf("EI", lexer.at) + 1 || lexer.source.length;
        yield [token.word, operands];
        operands = [];
      } else operands.push(token);
    }
  }

  #draw(stream: Value, resources: Value): void {
    const { document } = this;
    for (const [operator, operands] of this.#operations(stream)) {
      const named = (group: string) =>
        typeof operands[0] === "string" ? document.dict(document.get(resources, group), operands[0]) : undefined;
      if (operator === "Tf") this.#font = this.#load(named("Font"));
      else if (operator === "Do") {
        const form = named("XObject");
        if (form?.get("Subtype") === "Form") this.#draw(form, form.get("Resources") ?? resources);
      } else if (operator === "Tm") {
        if (operands[5] !== this.#line) this.#break();
        this.#line = operands[5];
      } else if (operator === "Td" || operator === "TD" ? operands[1] : /^(?:T\*|'|")$/.test(operator)) this.#break();
      if (/^(?:Tj|TJ|'|")$/.test(operator)) { for (const item of operands.slice(-1).flat()) this.#show(item); }
    }
  }

  #break(): void {
    this.#text += "\n";
  }

  #show(item: Value): void {
    if (typeof item === "number" && item < -WORD_GAP) this.#text += " ";
    if (!(item instanceof PdfString)) return;
    const { bytes } = item;
    const isWide = this.#font?.isWide;
    for (let at = 0; at < Math.min(bytes.length, MAX_TEXT) && this.#text.length < MAX_TEXT; at += isWide ? 2 : 1) {
      const code = isWide ? bytes.charCodeAt(at) << 8 | bytes.charCodeAt(at + 1) : bytes.charCodeAt(at);
      this.#text += this.#font?.characters.get(code) ?? (isWide || code < 32 ? "" : bytes[at]);
    }
  }

  #load(dict: Dict | undefined): Font {
    const known = this.#fonts.get(dict);
    if (known) return known;
    const font: Font = { isWide: dict?.get("Subtype") === "Type0", characters: new Map() };
    this.#fonts.set(dict, font);
    for (const [operator, operands] of this.#operations(dict?.get("ToUnicode"))) {
      const step = operator === "endbfchar" ? 2 : operator === "endbfrange" ? 3 : Infinity;
      for (let at = 0; at + step <= operands.length; at += step) {
        const [low, high, target] = [operands[at], operands[at + step - 2], operands[at + step - 1]];
        if (!(low instanceof PdfString && high instanceof PdfString)) continue;
        for (let code = codeOf(low); code <= codeOf(high) && this.#mapped++ < MAX_MAPPED_CODES; code++) {
          const offset = code - codeOf(low);
          const item = Array.isArray(target) ? target[offset] : target;
          if (!(item instanceof PdfString)) break;
          const isRun = offset > 0 && item === target;
          font.characters.set(
            code,
            isRun
              ? String.fromCharCode(codeOf(item) + offset)
              : new PdfString("\xfe\xff" + item.bytes.slice(0, 16)).text,
          );
        }
      }
    }
    return font;
  }
}
