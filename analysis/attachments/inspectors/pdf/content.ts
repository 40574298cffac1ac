import { Buffer } from "node:buffer";
import { byteString } from "../../../message/charsets.ts";
import type { Document } from "./document.ts";
import { type Allowance, Dict, Keyword, Lexer, type Value } from "./lexer.ts";

/** An inline image comes as the operator "ID" with a stream for its operand. */
export interface Operation {
  operator: string;
  operands: Value[];
  resources: Value;
}

/** A page heavier than these is a drawing or a report, and not cheap to read. */
const MAX_PACKED_BYTES = 128 * 1024;
const MAX_VALUES = 60_000;
const MAX_STREAMS = 64;
const INLINE_END = /\sEI(?=\s|$)/g;
const INLINE_KEYS = new Map([
  ["W", "Width"],
  ["H", "Height"],
  ["BPC", "BitsPerComponent"],
  ["CS", "ColorSpace"],
  ["F", "Filter"],
  ["D", "Decode"],
  ["DP", "DecodeParms"],
]);

/** Runs through content streams and the forms they draw, within one allowance. */
export class ContentReader {
  #allowance: Allowance = { values: MAX_VALUES };
  #streams = 0;

  constructor(readonly document: Document) {}

  /** `only` passes over, unparsed, a stream in which it finds nothing. */
  run(value: Value, options: { resources?: Value; only?: RegExp; visit(operation: Operation): void }): void {
    const { document } = this;
    const { resources, only, visit } = options;
    const stream = document.resolve(value);
    if (!(stream instanceof Dict) || !stream.stream) return;
    const isHeavy = stream.stream.length > MAX_PACKED_BYTES || this.#allowance.values < 0 ||
      ++this.#streams > MAX_STREAMS;
    const bytes = isHeavy ? document.skip("page") : document.read(stream);
    const lexer = new Lexer(bytes ? byteString(bytes) : "", this.#allowance);
    if (only && !only.test(lexer.source)) return;
    let operands: Value[] = [];
    for (let token; (token = lexer.next()) !== undefined;) {
      if (!(token instanceof Keyword) || token.word === "true" || token.word === "false") {
        operands.push(token);
        continue;
      }
      const operator = token.word;
      visit({ operator, operands: operator === "ID" ? [inlineImage(lexer, operands)] : operands, resources });
      const form = operator === "Do" && document.dict(document.get(resources, "XObject"), nameOf(operands));
      if (form && form.get("Subtype") === "Form") {
        visit({ operator: "q", operands: [], resources });
        visit({ operator: "cm", operands: document.list(form, "Matrix").slice(0, 6), resources });
        this.run(form, { ...options, resources: form.get("Resources") ?? resources });
        visit({ operator: "Q", operands: [], resources });
      }
      operands = [];
    }
    if (this.#allowance.values < 0) document.skip("page");
  }
}

export function nameOf([first]: Value[]): string {
  return typeof first === "string" ? first : "";
}

function inlineImage(lexer: Lexer, entries: Value[]): Dict {
  const image = new Dict();
  for (let at = 0; at < entries.length; at += 2) {
    const key = entries[at];
    if (typeof key === "string") image.set(INLINE_KEYS.get(key) ?? key, entries[at + 1]);
  }
  const start = INLINE_END.lastIndex = lexer.at + 1;
  lexer.at = INLINE_END.exec(lexer.source)?.index ?? lexer.source.length;
  image.stream = Buffer.from(lexer.source.slice(start, lexer.at), "latin1");
  return image;
}
