import { type Section, SECTIONS } from "../analysis/contract.ts";
import { Batch, type BatchOptions } from "./batch.ts";
import { COLUMNS, printTable, type Row, rowOf, shorten } from "./listing.ts";
import { summarize } from "./summary.ts";
import { csvRecord, type Line, messageOf, printable, printLines } from "./terminal.ts";
import { readChoices } from "./values.ts";

export interface AnalyzeOptions extends BatchOptions {
  json?: boolean;
  csv?: boolean;
  include?: string;
}

/** Tells whether a message reached `failOn`. A bad file is reported, the rest go on, and the command fails at the end. */
export async function analyzeFiles(paths: readonly string[], options: AnalyzeOptions): Promise<boolean> {
  const batch = new Batch(options);
  const rows: Row[] = [];
  let summary: Line[] = [];
  await batch.run(paths, {
    include: readSections(options.include),
    onStart: options.csv ? () => batch.print(csvRecord(COLUMNS)) : undefined,
    onAnalysed({ name, analysis, json }) {
      if (options.json) return batch.print(`${printable(json)}\n`);
      const row = rowOf(analysis, name);
      if (options.csv) return batch.print(csvRecord(COLUMNS.map((column) => row[column])));
      if (rows.push(shorten(row)) === 1) summary = summarize(analysis, name);
    },
  });
  if (rows.length === 1) printLines(summary);
  else if (rows.length > 1) printTable(rows);
  return batch.conclude();
}

function readSections(text: string | undefined): Section[] {
  try {
    return text === undefined ? [] : readChoices(text, SECTIONS);
  } catch (error) {
    throw new Error(`--include is invalid. ${messageOf(error)}`);
  }
}
