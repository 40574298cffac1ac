/** Finds where a block list's rows hold their values, whichever feed or tool wrote it. */
import { readEntry } from "../analysis/contract.ts";
import { FeedError } from "../feeds/mod.ts";
import { readCells } from "./cells.ts";
import { SEPARATORS } from "./columns.ts";

/** A column that holds values of any kind. Another column may say which. */
const ANY_KIND = /^(?:(?:ioc|indicator|attribute|observable)s?(?:value)?|value)$/;
/** Best first: beside a URL, the host and the address only describe it. */
const VALUE_TITLES = [
  ANY_KIND,
  /^(?:phish(?:ing)?)?urls?$/,
  /^sha256(?:hash)?$/,
  /^(?:sha1|md5|file)?hash(?:es)?$|^(?:sha1|md5)$/,
  /^(?:domain|host)(?:name)?s?$|^fqdn$/,
  /^(?:dst|src)?ip(?:v[46])?(?:s|address(?:es)?)?$|^cidr$/,
  /^(?:sender|email)(?:s|address(?:es)?)?$|^address(?:es)?$/,
];
const TYPE_TITLE = /^(?:ioc|indicator|attribute|observable)?type$/;
/** MISP's other types are context: a report's `link`, a `filename`, a victim's `email-dst`. */
const BLOCKABLE_TYPE = new RegExp(
  "^(?:url|(?:domain|host)(?:name)?|fqdn|cidr|ip(?:v[46])?(?:src|dst|addr|address|port)?|" +
    "(?:file)?(?:hash)?(?:md5|sha1|sha256|hash)(?:hash)?|email(?:src|replyto|addr|address)?|sender)$",
);
const HOSTS_ROW = /^(?:\d+(?:\.\d+){3}|[\da-f]*:[\da-f:]+(?:%\w+)?)\s+(?=\S*[a-z]|0\.0\.0\.0)/i;
const IP_AND_PORT = /^([\d.[\]]+|\[[\da-f:]+\]):\d+$/i;
const TRAILING_NOTE = /\s(?:[#;]|\/\/).*$/;
/** How far down a header may stand, under titles. */
const MAX_TITLE_ROWS = 5;

export interface Table {
  separator: string;
  /** How many cells its first row has. */
  width: number;
  value: number;
  /** The columns of the value's type, and of MISP's flag that it is fit for detection, or -1. */
  type: number;
  toIds: number;
  /** How many rows of the sample are titles or the header. */
  headRows: number;
}

/** Null for one value a line, or a hosts file. `notes` are the comments above the first of the `rows`. */
export function findTable(rows: readonly string[], notes: readonly string[]): Table | null {
  for (const [at, row] of rows.slice(0, MAX_TITLE_ROWS).entries()) {
    const table = readHeader(row, rows[at + 1]);
    if (table) return { ...table, headRows: at + 1 };
    if (valuesOfLine(row).some(readEntry)) break;
  }
  for (const note of notes.toReversed()) {
    const table = readHeader(note.replace(/^[^"\w]+/, ""), rows[0]);
    // A note can read like a header, but then the rows do not bear it out.
    if (table && table.width > 1 && rows.some((row) => fits(row, table))) return table;
  }
  return rows.some((row) => HOSTS_ROW.test(row)) ? null : findUntitled(rows);
}

/** What a line of no table lists. */
export function valuesOfLine(line: string): string[] {
  if (!/[\s"]/.test(line)) return [line];
  const text = line.replace(TRAILING_NOTE, "").trim();
  return HOSTS_ROW.test(text) ? text.split(/\s+/).slice(1) : [text.replace(/^"(.*)"$/, "$1")];
}

/** Null for a row that says that it is not for blocking. */
export function valueOfRow(cells: readonly string[], { value, type, toIds }: Table): string | null {
  if (/^(?:0|false|no)$/i.test(cells[toIds] ?? "")) return null;
  const text = cells[value] ?? "";
  if (!cells[type]) return text;
  // MISP joins two values in one, as in `filename|sha256`.
  const types = cells[type].split("|"), at = types.findIndex((name) => BLOCKABLE_TYPE.test(plainTitle(name)));
  return at < 0 ? null : types.length === 1 ? text : text.split("|").at(at - types.length) ?? "";
}

function fits(row: string, { separator, value }: Table): boolean {
  const cells = readCells(row, separator) ?? [];
  return cells.length > 1 && readEntry(withoutPort(cells[value] ?? "")) !== null;
}

/** Feeds of control servers give `address:port`. */
export function withoutPort(text: string): string {
  return text.replace(IP_AND_PORT, "$1");
}

function readHeader(line: string, firstRow = ""): Table | null {
  const [{ separator, cells }] = SEPARATORS.map((separator) => ({ separator, cells: readCells(line, separator) ?? [] }))
    .sort((a, b) => b.cells.length - a.cells.length);
  if (cells.some(readEntry)) return null;
  const titles = cells.map(plainTitle), columnOf = (title: RegExp) => titles.findIndex((each) => title.test(each));
  const value = VALUE_TITLES.map(columnOf).find((at) => at >= 0);
  if (value === undefined) return null;
  return {
    // A lone column has none, and its URLs may hold any.
    separator: cells.length > 1 ? separator : "\0",
    width: Math.min(cells.length, readCells(firstRow, separator)?.length ?? Infinity),
    value,
    type: ANY_KIND.test(titles[value]) ? columnOf(TYPE_TITLE) : -1,
    toIds: columnOf(/^toids$/),
    headRows: 0,
  };
}

/** A URL may hold a separator, so it takes one in nearly every row to make a table. */
function findUntitled(rows: readonly string[]): Table | null {
  for (const separator of SEPARATORS) {
    const split = rows.map((row) => readCells(row.replace(/\s#.*$/, ""), separator) ?? [])
      .filter((cells) => cells.length > 1);
    if (split.length <= rows.length * 0.8) continue;
    const holding = split.map((cells) => [...cells.keys()].filter((at) => readEntry(cells[at])))
      .filter((columns) => columns.length > 0);
    if (holding.length === 0) continue;
    const columns = [...new Set(holding.flat())]
      .filter((at) => holding.filter((each) => each.includes(at)).length >= holding.length / 2);
    if (columns.length === 1) {
      const width = Math.min(...split.slice(0, 2).map((cells) => cells.length));
      return { separator, width, value: columns[0], type: -1, toIds: -1, headRows: 0 };
    }
    throw new FeedError(
      'Several columns could be the one to block. Add a header that names it "indicator"',
      { isPassing: false },
    );
  }
  return null;
}

function plainTitle(cell: string): string {
  return cell.toLowerCase().replace(/[\s_:-]/g, "");
}
