/** The text of a document, and the links that are written in it. */
import type { Limit } from "../../common/mod.ts";
import { findTextLinks } from "../../links/mod.ts";
import type { Inspection } from "../inspection.ts";

const WRITTEN_LINKS: Limit = {
  amount: 500_000,
  honest: 500_000,
  name: {
    en: "500,000 links written in attached text",
    fr: "500 000 liens écrits dans le texte des pièces jointes",
  },
};
/** Too short for more links than one search returns, and for a replacement to be costly. */
const STEP_LENGTH = 200_000;
const LINK_START = /:\/\/(?:www\.)?|www\.|search-ms:|ms-msdt:/gi;
const PIECES_PER_BLOCK = 4096;
// deno-lint-ignore no-control-regex
const WIDE_RUN = /(?:[ -~]\x00){4,2048}/g;

/** Joins pieces as they come: a string built with `+=` keeps some 50 bytes for each. */
export class TextPieces {
  #blocks = "";
  #pieces: string[] = [];

  add(piece: string): void {
    if (this.#pieces.push(piece) < PIECES_PER_BLOCK) return;
    this.#blocks += this.#pieces.join("");
    this.#pieces = [];
  }

  /** Returns the text, and starts anew. */
  take(): string {
    if (!this.#pieces.length && !this.#blocks) return "";
    const text = this.#blocks + this.#pieces.join("");
    [this.#blocks, this.#pieces] = ["", []];
    return text;
  }
}

/** Cuts at the end of a line, or failing that of a word, so that no link is cut. */
export function* stepsOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    let step = text.slice(start, start + STEP_LENGTH);
    if (start + STEP_LENGTH < text.length) {
      const end = ["\n", " ", "\t", "\r"].map((mark) => step.lastIndexOf(mark)).find((at) => at > STEP_LENGTH / 2);
      step = step.slice(0, end ?? STEP_LENGTH);
    }
    start += step.length;
    yield step;
  }
}

/** Puts a line break for each separator. The result of `replace` would keep some 40 bytes for each. */
export function breakLines(text: string, separator: RegExp): string {
  return Array.from(stepsOf(text), (step) => step.split(separator).join("\n")).join("");
}

export function reportWrittenLinks(text: string, { budget, link }: Pick<Inspection, "budget" | "link">): void {
  for (const step of stepsOf(text)) {
    // What only starts like a link costs as much as one.
    if (!budget.take(WRITTEN_LINKS, step.match(LINK_START)?.length ?? 0)) return;
    for (const found of findTextLinks(step)) link(found);
  }
}

export function reportText(text: string, inspection: Inspection): void {
  if (!/\S/.test(text)) return;
  inspection.text(text);
  reportWrittenLinks(text, inspection);
}

/** The runs of ASCII in UTF-16 of a binary format, a line each. */
export function wideRuns(file: string): string {
  const text = new TextPieces();
  for (const [run] of file.matchAll(WIDE_RUN)) text.add(`${run.replaceAll("\0", "")}\n`);
  return text.take();
}
