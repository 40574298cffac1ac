/** Reads a block list: one value a line, a hosts file or a CSV export. */
import { type BlockSieve, countBlocked, loadBlockSieve, readEntry } from "../analysis/contract.ts";
import { type Chunks, FeedError } from "../feeds/mod.ts";
import { findTable, type Table, valueOfRow, valuesOfLine, withoutPort } from "./block_layout.ts";
import { readCells } from "./cells.ts";
import { EntryPile } from "./entry_pile.ts";
import { readLines } from "./lines.ts";
import { MAX_BLOCKED_ENTRIES } from "./names.ts";
import type { Reading } from "./state.ts";

/** Feeds hold a few very long URLs, and a quoted cell may span lines. */
const MAX_ROW_LENGTH = 65_536;
/** Repeats included, which are only found at the end. */
const MAX_VALUES = 2 * MAX_BLOCKED_ENTRIES;
/** Feeds carry some junk. More than both of these, and the file is something else. */
const MAX_UNREADABLE = { values: 5, share: 0.05 };
/** The first rows, and the last comments above them, show the layout. */
const SAMPLE = { rows: 20, notes: 20 };
const BLANK = /^[\s,;|"]*$/;
const NOTE = /^"?(?:[#!]|\/\/|;(?:\s|$))/;
/** What every hosts file starts with. */
const LOCAL_NAME = /^(?:local|broadcasthost|ip6-\w+|localhost\d?(?:\.localdomain\d?)?)$/i;
const EXPECTED = "Expected domains, URLs, addresses or hashes: one a line, a hosts file or a CSV export";

/** Throws a `FeedError` for a cut or malformed file. It quotes nothing, since an error page may repeat a URL's token. */
export async function readBlockList(source: Chunks, established: ArrayBufferLike | null): Promise<Reading> {
  const list = new BlockListReader(await loadBlockSieve(established));
  for await (const lines of readLines(source, MAX_ROW_LENGTH)) for (const line of lines) list.add(line);
  return await list.finish();
}

interface Line {
  text: string;
  number: number;
}

class BlockListReader {
  readonly #sieve: BlockSieve;
  readonly #pile = new EntryPile();
  readonly #notes: string[] = [];
  /** Null once the layout is known. */
  #sample: Line[] | null = [];
  #table: Table | null = null;
  /** A row whose quoted cell goes on. */
  #open: Line | null = null;
  #lineNumber = 0;
  #endsWithBreak = false;
  #read = 0;
  #kept = 0;
  #unreadable = 0;
  #firstFault = 0;
  /** The last line that was unreadable or short of cells. */
  #lastFlaw = 0;

  constructor(sieve: BlockSieve) {
    this.#sieve = sieve;
  }

  add(text: string): void {
    const line = { text, number: ++this.#lineNumber };
    this.#endsWithBreak = text === "";
    if (!this.#sample) return this.#addLine(line);
    if (this.#sample.length > 0 || isRow(line.text)) this.#sample.push(line);
    else if (this.#notes.push(line.text) > SAMPLE.notes) this.#notes.shift();
    if (this.#sample.length >= SAMPLE.rows) this.#settle(this.#sample);
  }

  async finish(): Promise<Reading> {
    if (this.#sample) this.#settle(this.#sample);
    const read = this.#read, unreadable = this.#unreadable;
    const fault = `${unreadable} of ${read} values cannot be read, the first in line ${this.#firstFault}`;
    const tolerated = Math.max(MAX_UNREADABLE.values, read * MAX_UNREADABLE.share);
    if (unreadable > tolerated || (unreadable > 0 && unreadable >= read / 2)) refuse(`${fault}. ${EXPECTED}`);
    // Editors drop the last line break, so its absence alone proves nothing.
    if (this.#open || this.#lastFlaw === this.#lineNumber) {
      throw new FeedError(`The file is cut short, in line ${this.#open?.number ?? this.#lineNumber}`);
    }
    if (read === 0) refuse(`The file lists nothing. ${EXPECTED}`);
    if (this.#kept === 0) {
      refuse(`All ${read} values are skipped: established, local, or of a type that is not blocked`);
    }
    const entries = await this.#pile.pack();
    return {
      entries,
      size: countBlocked(entries),
      read,
      skipped: read - this.#kept,
      warning: unreadable ? fault : null,
      endsWithBreak: this.#endsWithBreak,
    };
  }

  #settle(sample: Line[]): void {
    const rows = sample.filter(({ text }) => isRow(text));
    this.#sample = null;
    this.#table = findTable(rows.map(({ text }) => text), this.#notes);
    const headEnd = rows[(this.#table?.headRows ?? 0) - 1]?.number ?? 0;
    for (const line of sample) if (line.number > headEnd) this.#addLine(line);
  }

  #addLine({ text, number }: Line): void {
    if (!this.#open && !isRow(text)) return;
    if (!this.#table) {
      for (const value of valuesOfLine(text.trim())) this.#addValue(value, number);
      return;
    }
    const row = this.#open ? { ...this.#open, text: `${this.#open.text} ${text}` } : { text, number };
    if (row.text.length > MAX_ROW_LENGTH) refuse(`The row of line ${row.number} has over ${MAX_ROW_LENGTH} characters`);
    const cells = readCells(row.text, this.#table.separator);
    this.#open = cells ? null : row;
    if (!cells) return;
    if (cells.length < this.#table.width) this.#lastFlaw = number;
    this.#addValue(valueOfRow(cells, this.#table), number);
  }

  #addValue(text: string | null, lineNumber: number): void {
    this.#read++;
    if (text === null || LOCAL_NAME.test(text)) return;
    const entry = readEntry(withoutPort(text));
    if (!entry) {
      this.#unreadable++;
      this.#firstFault ||= lineNumber;
      this.#lastFlaw = lineNumber;
      return;
    }
    const entries = this.#sieve(entry);
    if (entries.length > 0 && ++this.#kept > MAX_VALUES) refuse(`The file has over ${MAX_VALUES} values`);
    for (const each of entries) this.#pile.add(each);
  }
}

function isRow(text: string): boolean {
  return !BLANK.test(text) && !NOTE.test(text.trimStart());
}

function refuse(reason: string): never {
  throw new FeedError(reason, { isPassing: false });
}
