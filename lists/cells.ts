/** The cells of a CSV row (RFC 4180), trimmed. Null while a quoted cell is open, as it may go on in the next line. */
export function readCells(row: string, separator: string): string[] | null {
  const cells = [];
  for (let at = 0; at <= row.length;) {
    while (row[at] === " ") at++;
    const quoteEnd = row[at] === '"' ? closingQuote(row, at) : at;
    if (quoteEnd < 0) return null;
    const found = row.indexOf(separator, quoteEnd), end = found < 0 ? row.length : found;
    const cell = row.slice(at, end).trim();
    cells.push(quoteEnd > at && cell.endsWith('"') ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell);
    at = end + 1;
  }
  return cells;
}

function closingQuote(row: string, opening: number): number {
  let at = row.indexOf('"', opening + 1);
  while (at >= 0 && row[at + 1] === '"') at = row.indexOf('"', at + 2);
  return at;
}
