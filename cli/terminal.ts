/** Control characters, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells out whatever a terminal would obey. The escapes are JSON's, so one line of JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function printLines(lines: readonly string[]): void {
  console.log("%s", lines.map(printable).join("\n"));
}

export function printJson(value: unknown): void {
  printLines([JSON.stringify(value)]);
}

export function printProgress(message: string): void {
  console.error("%s", printable(message));
}

export function printError(error: unknown): void {
  printProgress(`error: ${messageOf(error)}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Prints records as one JSON array, or as a table of the chosen fields. */
export function printRecords<T>(
  records: readonly T[],
  { json, columns, whenEmpty }: { json?: boolean; columns: readonly (keyof T & string)[]; whenEmpty: string },
): void {
  if (json) return printJson(records);
  if (records.length === 0) return printLines([whenEmpty]);
  const rows = [
    columns.map((column) => column.toUpperCase()),
    ...records.map((record) => columns.map((column) => printable(String(record[column] ?? "-")))),
  ];
  const widths = columns.map((_, index) => rows.reduce((widest, row) => Math.max(widest, row[index].length), 0));
  printLines(rows.map((row) => row.map((cell, index) => cell.padEnd(widths[index])).join("  ").trimEnd()));
}
