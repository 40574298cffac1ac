import { nameOf, type Operation } from "./content.ts";
import type { Font, Fonts } from "./fonts.ts";
import { PdfString, type Value } from "./lexer.ts";

const SHOWS_TEXT = new Set(["Tj", "TJ", "'", '"']);
const STARTS_LINE = new Set(["T*", "'", '"']);
/** In thousandths of the font size: a wider gap parts two words. */
const WORD_GAP = 180;

function numberOf(value: Value): number {
  return typeof value === "number" ? value : 0;
}

/** Reads the text that a page shows, in drawing order. It stops once that is longer than `room`. */
export class TextReader {
  text = "";
  #font?: Font;
  /** How high the pen is, and how high it last wrote. */
  #rise = 0;
  #line?: number;

  constructor(readonly fonts: Fonts, readonly room: number) {}

  visit({ operator, operands, resources }: Operation): void {
    const { document } = this.fonts;
    if (operator === "Tf") {
      this.#font = this.fonts.get(document.dict(document.get(resources, "Font"), nameOf(operands)));
    } else if (operator === "BT") this.#rise = 0;
    else if (operator === "Tm") this.#rise = numberOf(operands[5]);
    else if (operator === "Td" || operator === "TD") this.#rise += numberOf(operands[1]);
    else if (STARTS_LINE.has(operator)) this.#line = undefined;
    if (!SHOWS_TEXT.has(operator)) return;
    if (this.#line !== this.#rise) this.text += "\n";
    this.#line = this.#rise;
    const shown = operands.at(-1);
    for (const item of Array.isArray(shown) ? shown : [shown]) this.#show(item);
  }

  #show(item: Value): void {
    if (typeof item === "number" && item < -WORD_GAP) this.text += " ";
    if (!(item instanceof PdfString)) return;
    const { bytes } = item;
    const { isWide, characters } = this.#font ?? {};
    if (isWide && !characters?.size) return void this.fonts.document.skip("font");
    for (let at = 0; at < bytes.length && this.text.length <= this.room; at += isWide ? 2 : 1) {
      const code = isWide ? bytes.charCodeAt(at) << 8 | bytes.charCodeAt(at + 1) : bytes.charCodeAt(at);
      this.text += characters?.get(code) ?? (isWide || code < 32 ? "" : bytes[at]);
    }
  }
}
