import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Label, LABELS } from "../../analysis/language/labels.ts";

export interface Sentence {
  label: Label;
  text: string;
  /** The name of its file. */
  language: string;
}

/** Reads each `<language>.tsv` of a folder: a label, a tab and a text on every line. */
export function readSentences(folder: string): Sentence[] {
  return readdirSync(folder).filter((name) => name.endsWith(".tsv")).sort().flatMap((name) =>
    readFileSync(join(folder, name), "utf8").split("\n").flatMap((line, index) => {
      if (!line.trim()) return [];
      const [written, text, ...rest] = line.trim().split("\t");
      const label = LABELS.find((known) => known === written), place = `${name}, line ${index + 1}`;
      if (!text || rest.length) throw new Error(`${place}: give a label, one tab and a text.`);
      if (!label) throw new Error(`${place}: "${written}" is not a label of analysis/language/labels.ts.`);
      return [{ label, text, language: name.slice(0, -".tsv".length) }];
    })
  );
}
