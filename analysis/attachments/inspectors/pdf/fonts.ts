import { ContentReader, type Operation } from "./content.ts";
import type { Document } from "./document.ts";
import { type Dict, PdfString, type Value } from "./lexer.ts";
import { MAPPED_CODES } from "./limits.ts";

/** A ligature, in UTF-16. */
const MAX_TARGET_BYTES = 16;

export interface Font {
  /** Its codes have two bytes. */
  isWide: boolean;
  characters: Map<number, string>;
}

function codeOf({ bytes }: PdfString): number {
  return bytes.length > 1 ? bytes.charCodeAt(0) << 8 | bytes.charCodeAt(1) : bytes.charCodeAt(0);
}

/** The fonts of one document. Each character map is read once. */
export class Fonts {
  #maps = new Map<Dict | undefined, Font["characters"]>();

  constructor(readonly document: Document) {}

  get(dict: Dict | undefined): Font {
    const { document } = this;
    const stream = document.dict(dict, "ToUnicode");
    if (!this.#maps.has(stream)) this.#maps.set(stream, stream ? readMap(document, stream) : new Map());
    return { isWide: document.get(dict, "Subtype") === "Type0", characters: this.#maps.get(stream)! };
  }
}

function readMap(document: Document, stream: Dict): Font["characters"] {
  const { budget } = document.inspection;
  const characters = new Map<number, string>();
  const room = budget.left(MAPPED_CODES);
  let count = 0;
  function addRange(low: number, { high, target }: { high: number; target: Value }): void {
    for (let offset = 0; low + offset <= high && ++count <= room; offset++) {
      const item = Array.isArray(target) ? target[offset] : target;
      if (!(item instanceof PdfString)) return;
      characters.set(
        low + offset,
        offset > 0 && item === target
          ? String.fromCharCode(codeOf(item) + offset)
          : new PdfString("\xfe\xff" + item.bytes.slice(0, MAX_TARGET_BYTES)).text,
      );
    }
  }
  function visit({ operator, operands }: Operation): void {
    const step = operator === "endbfchar" ? 2 : operator === "endbfrange" ? 3 : Infinity;
    for (let at = 0; at + step <= operands.length; at += step) {
      const [low, high, target] = [operands[at], operands[at + step - 2], operands[at + step - 1]];
      if (low instanceof PdfString && high instanceof PdfString) addRange(codeOf(low), { high: codeOf(high), target });
    }
  }
  new ContentReader(document).run([{ stream }], { budget, visit });
  budget.takeUpTo(MAPPED_CODES, count);
  return characters;
}
