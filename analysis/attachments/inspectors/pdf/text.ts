import { ContentReader, nameOf, type Operation } from "./content.ts";
import type { Document } from "./document.ts";
import { type Dict, PdfString, type Value } from "./lexer.ts";

const SHOWS_TEXT = new Set(["Tj", "TJ", "'", '"']);
const STARTS_LINE = new Set(["T*", "'", '"']);
const MAX_TEXT = 20_000;
const MAX_MAPPED_CODES = 100_000;
/** In thousandths of the font size: a wider gap parts two words. */
const WORD_GAP = 180;

interface Font {
  isWide: boolean;
  characters: Map<number, string>;
}

function numberOf(value: Value): number {
  return typeof value === "number" ? value : 0;
}

function codeOf({ bytes }: PdfString): number {
  return bytes.length > 1 ? bytes.charCodeAt(0) << 8 | bytes.charCodeAt(1) : bytes.charCodeAt(0);
}

/** Reads the text that a page shows, in drawing order. */
export class TextReader {
  #text = "";
  #maps: ContentReader;
  #mapped = 0;
  #fonts = new Map<Value, Font>();
  #font?: Font;
  /** How high the pen is, and how high it last wrote. */
  #rise = 0;
  #line?: number;

  constructor(readonly document: Document) {
    this.#maps = new ContentReader(document);
  }

  get text(): string {
    return this.#text.trim();
  }

  visit({ operator, operands, resources }: Operation): void {
    const { document } = this;
    if (operator === "Tf") this.#font = this.#load(document.dict(document.get(resources, "Font"), nameOf(operands)));
    else if (operator === "BT") this.#rise = 0;
    else if (operator === "Tm") this.#rise = numberOf(operands[5]);
    else if (operator === "Td" || operator === "TD") this.#rise += numberOf(operands[1]);
    else if (STARTS_LINE.has(operator)) this.#line = undefined;
    if (!SHOWS_TEXT.has(operator)) return;
    if (this.#line !== this.#rise) this.#text += "\n";
    this.#line = this.#rise;
    for (const item of operands.slice(-1).flat()) this.#show(item);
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
    const visit = ({ operator, operands }: Operation) => {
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
    };
    this.#maps.run(dict?.get("ToUnicode"), { visit });
    return font;
  }
}
