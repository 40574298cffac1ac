/** Control characters, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells out whatever a terminal would obey. The escapes are JSON's, so one line of JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const TONE_CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
export type Tone = keyof typeof TONE_CODES;
export type Line = string | { text: string; tone?: Tone };

/** Colour goes on after the text is made printable, so the only escape sequences are ours. */
export function renderLine(line: Line, { hasColour }: { hasColour: boolean }): string {
  if (typeof line === "string") return printable(line);
  const text = printable(line.text);
  return hasColour && line.tone ? `\x1b[${TONE_CODES[line.tone]}m${text}\x1b[0m` : text;
}

export function printLines(lines: readonly Line[]): void {
  const hasColour = !Deno.noColor && Deno.stdout.isTerminal();
  console.log("%s", lines.map((line) => renderLine(line, { hasColour })).join("\n"));
}

/** Rejects with `BrokenPipe` once the reader has gone, which `console.log` keeps to itself. */
export async function streamText(text: string): Promise<void> {
  let bytes = new TextEncoder().encode(text);
  while (bytes.length > 0) bytes = bytes.subarray(await Deno.stdout.write(bytes));
}

/** One RFC 4180 record. An apostrophe keeps a spreadsheet from reading a formula. */
export function csvRecord(cells: readonly (string | number)[]): string {
  const quoted = cells.map(String).map((cell) =>
    `"${/^[\s\p{C}]*[=+\-@＝＋－＠]/u.test(cell) ? "'" : ""}${printable(cell).replaceAll('"', '""')}"`
  );
  return `${quoted.join(",")}\r\n`;
}

/** Rewrites one line on a terminal; "" clears it. Elsewhere it does nothing. */
export function showStatus(text: string): void {
  if (Deno.stderr.isTerminal()) Deno.stderr.writeSync(new TextEncoder().encode(`\r\x1b[K${printable(text)}\r`));
}

export function printJson(value: unknown): void {
  printLines([JSON.stringify(value)]);
}

export function printProgress(message: string): void {
  console.error("%s", printable(message));
}

/** An error with details that each take a line, since a line break in a message is spelled out. */
export class ListedError extends Error {
  constructor(message: string, readonly items: readonly string[]) {
    super(message);
  }
}

export function printError(error: unknown): void {
  printProgress(`error: ${messageOf(error)}`);
  if (error instanceof ListedError) { for (const item of error.items) printProgress(`  ${item}`); }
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
