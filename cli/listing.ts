import { type EmlAnalysis, reportedMessage } from "../analysis/contract.ts";
import { printRecords } from "./terminal.ts";

export const COLUMNS = ["score", "level", "file", "from", "subject"] as const;
export type Row = ReturnType<typeof rowOf>;
const MAX_CELL = 60;

/** The sender and subject are the reported message's, so that a score never stands beside its reporter's address. */
export function rowOf(analysis: EmlAnalysis, file: string) {
  const { score, level } = analysis.verdict, { message } = reportedMessage(analysis);
  return { score, level, file, from: message.from.address ?? "", subject: message.subject };
}

/** Copies the start of each text, because a slice would keep the whole of it alive. */
export function shorten(row: Row): Row {
  const clip = (text: string) => [...text.slice(0, 2 * MAX_CELL)].slice(0, MAX_CELL).join("");
  return { ...row, from: clip(row.from), subject: clip(row.subject) };
}

export function printTable(rows: Row[]): void {
  printRecords(rows.sort((a, b) => b.score - a.score), { columns: COLUMNS, whenEmpty: "No messages." });
}
