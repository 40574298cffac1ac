import { Buffer } from "node:buffer";
import type { Budget } from "../../../common/mod.ts";
import { byteString } from "../../../bytes/mod.ts";
import type { Document } from "./document.ts";
import { type Allowance, Dict, Keyword, Lexer, type Value } from "./lexer.ts";
import { CONTENT_VALUES } from "./limits.ts";

/** An inline image comes as the operator "ID" with a stream for its operand. */
export interface Operation {
  operator: string;
  operands: Value[];
  resources: Value;
}

const MAX_FORM_DEPTH = 64;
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

/** A content stream, with the resources that its names refer to. */
export interface Content {
  stream: Value;
  resources?: Value;
}

interface Run {
  budget: Budget;
  allowance: Allowance;
  visit(operation: Operation): void;
}

/** Runs through content streams and the forms that they draw. What is drawn again, as a letterhead is, is read once. */
export class ContentReader {
  /** The resources with which each stream has been read. */
  #seen = new Map<Dict, Set<Value>>();

  constructor(readonly document: Document) {}

  run(contents: Iterable<Content>, { budget, visit }: Omit<Run, "allowance">): void {
    const values = budget.left(CONTENT_VALUES);
    const run = { budget, visit, allowance: { values } };
    for (const content of contents) {
      if (--run.allowance.values < 0) break;
      this.#read(content, { run, depth: 0 });
    }
    this.document.charge(CONTENT_VALUES, values - run.allowance.values, budget);
  }

  #read(content: Content, { run, depth }: { run: Run; depth: number }): void {
    const { document } = this;
    const { budget, allowance, visit } = run;
    const stream = document.resolve(content.stream);
    if (!(stream instanceof Dict) || !stream.stream) return;
    if (depth > MAX_FORM_DEPTH) return void document.skip("tangle");
    const resources = document.resolve(content.resources);
    const seen = this.#seen.get(stream) ?? new Set();
    if (seen.has(resources)) return;
    this.#seen.set(stream, seen.add(resources));
    const bytes = document.read(stream, budget);
    const lexer = new Lexer(bytes ? byteString(bytes) : "", allowance);
    let operands: Value[] = [];
    for (let token; (token = lexer.next()) !== undefined;) {
      if (!(token instanceof Keyword) || token.word === "true" || token.word === "false") {
        operands.push(token);
        continue;
      }
      const operator = token.word;
      visit({ operator, operands: operator === "ID" ? [inlineImage(lexer, operands)] : operands, resources });
      const form = operator === "Do" && document.dict(document.get(resources, "XObject"), nameOf(operands));
      if (form && document.get(form, "Subtype") === "Form") {
        visit({ operator: "q", operands: [], resources });
        visit({ operator: "cm", operands: document.list(form, "Matrix").slice(0, 6), resources });
        this.#read({ stream: form, resources: form.get("Resources") ?? resources }, { run, depth: depth + 1 });
        visit({ operator: "Q", operands: [], resources });
      }
      operands = [];
    }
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
