/** What the corpus checks share: how a file is analysed, and how a figure is reported. */
import { basename } from "node:path";
import type { AnalysisOptions, EmlAnalysis, Tables } from "../../analysis/contract.ts";
import { analyze } from "../../analysis/mod.ts";
import { printLines } from "../../cli/terminal.ts";
import { readModelFile } from "../../workers/model_file.ts";

const tables: Tables = { model: readModelFile() };

/** For the analyses that follow. */
export function useEstablished(table: ArrayBufferLike | null): void {
  tables.established = table;
}

export function check(holds: boolean, figure: string): void {
  printLines([`${holds ? "ok  " : "FAIL"}  ${figure}`]);
  if (!holds) Deno.exitCode = 1;
}

export function checkCount(name: string, { count, of, atLeast }: { count: number; of: number; atLeast: number }): void {
  check(of > 0 && count >= atLeast, `${name}: ${count} of ${of} (needs ${Math.ceil(atLeast)})`);
}

/** In place of `checkCount`, for a run that the thresholds were not set for. */
export function showCount(name: string, { count, of }: { count: number; of: number }): void {
  printLines([`      ${name}: ${count} of ${of}`]);
}

export function analyzeBytes(bytes: Uint8Array, options: Partial<AnalysisOptions> = {}): EmlAnalysis {
  const createdAt = new Date().toISOString();
  return analyze(bytes, { id: "corpus", createdAt, filename: null, lang: "en", include: [], ...options }, tables);
}

export function analyzeFile(path: string, options: Partial<AnalysisOptions> = {}): EmlAnalysis {
  return analyzeBytes(Deno.readFileSync(path), { filename: basename(path), ...options });
}
