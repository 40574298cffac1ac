/** Reads a ranking of domains: Majestic's or Tranco's CSV, or one domain a line. */
import { getDomain } from "tldts";
import { ENTRY_BYTES, establishedEntry, MAX_ESTABLISHED_RANK, packEntries } from "../analysis/contract.ts";
import { type Chunks, FeedError } from "../feeds/mod.ts";
import { type Columns, findColumns, readHost, readRank, splitCells } from "./columns.ts";
import { readLines } from "./lines.ts";
import type { Reading } from "./state.ts";

/** As the analysis finds a registrable domain. */
const SUFFIX_OPTIONS = { allowPrivateDomains: true, extractHostname: false, validateHostname: false };
/** A few odd lines are normal: a title, a total. More of them than both of these, and the file is something else. */
const MAX_UNREADABLE = { lines: 5, share: 0.01 };
/** Blank, a row of empty cells, or a comment. */
const NO_ROW = /^[\s,;|"]*(?:#|$)/;
const EXPECTED = "Expected Majestic's or Tranco's CSV, or one domain a line";
const QUOTED_LENGTH = 60;

/** Throws a `FeedError` for a cut or malformed file. Holds nothing of it but the entries. */
export async function readRanking(source: Chunks): Promise<Reading> {
  const ranking = new Ranking();
  for await (const lines of readLines(source)) for (const line of lines) ranking.add(line);
  return ranking.finish();
}

class Ranking {
  readonly #entries = new BigUint64Array(MAX_ESTABLISHED_RANK);
  #kept = 0;
  #columns: Columns | null = null;
  /** How many cells the first row has. */
  #width = 0;
  #lineNumber = 0;
  #lastLine = "";
  #rows = 0;
  #skipped = 0;
  #unreadable = 0;
  #firstFault = "";

  add(line: string): void {
    this.#lineNumber++;
    this.#lastLine = line;
    if (NO_ROW.test(line)) return;
    if (!this.#columns) {
      this.#columns = findColumns(line);
      if (this.#columns?.isTitled) return;
    }
    const row = this.#read(line);
    if (!row) {
      this.#unreadable++;
      this.#firstFault ||= `line ${this.#lineNumber}, "${line.slice(0, QUOTED_LENGTH)}"`;
      return;
    }
    if (++this.#rows === 1) this.#width = splitCells(line, this.#columns!.separator).length;
    if (row.rank > MAX_ESTABLISHED_RANK) return;
    const domain = siteOf(row.host);
    if (domain === null || this.#kept === this.#entries.length) this.#skipped++;
    else this.#entries[this.#kept++] = establishedEntry(domain, row.rank);
  }

  finish(): Reading {
    const unreadable = this.#unreadable, read = this.#rows + unreadable;
    const fault = `${unreadable} of ${read} rows cannot be read, the first at ${this.#firstFault}`;
    if (unreadable > Math.min(this.#rows, Math.max(MAX_UNREADABLE.lines, read * MAX_UNREADABLE.share))) {
      throw new FeedError(`${fault}. ${EXPECTED}`, { isPassing: false });
    }
    if (this.#kept === 0) throw new FeedError(`The file ranks no domain. ${EXPECTED}`, { isPassing: false });
    if (this.#endsMidRow()) throw new FeedError(`The file is cut short, in line ${this.#lineNumber}`);
    const entries = packEntries(this.#entries.subarray(0, this.#kept));
    const size = entries.length / ENTRY_BYTES;
    return { entries, size, read, skipped: this.#skipped + unreadable, warning: unreadable ? fault : null };
  }

  #read(line: string): { rank: number; host: string } | null {
    if (!this.#columns) return null;
    const { separator, domain, rank: rankAt } = this.#columns;
    const cells = splitCells(line, separator, Math.max(domain, rankAt ?? 0) + 1);
    const host = readHost(cells[domain]), rank = rankAt === null ? this.#rows + 1 : readRank(cells[rankAt]);
    return host === null || rank === null ? null : { rank, host };
  }

  /** Editors drop the last line break, so its absence alone proves nothing. */
  #endsMidRow(): boolean {
    const line = this.#lastLine;
    if (NO_ROW.test(line)) return false;
    return !this.#read(line) || splitCells(line, this.#columns!.separator).length < this.#width;
  }
}

/** A subdomain may be a tenant's, so its rank says nothing of the domain above it. A public suffix is nobody's. */
function siteOf(host: string): string | null {
  const domain = getDomain(host, SUFFIX_OPTIONS);
  return domain !== null && (host === domain || host === `www.${domain}`) ? domain : null;
}
