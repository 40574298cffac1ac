/** Finds the rank and the domain in a row, whichever tool saved it. */
import { domainToASCII } from "node:url";

export const SEPARATORS = [",", ";", "\t", "|"];
const DOMAIN_TITLE = /^domain(?:[ _]?name)?s?$/i;
const RANK_TITLE = /^(?:global[ _]?)?rank$/i;
const HOST = /^(?:[a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{1,62}$/;
/** Spreadsheets group the thousands, or add a fraction of zero. */
const RANK = /^(\d+|\d{1,3}(?:[,.'\s]\d{3})+)(?:[.,]0{1,2})?$/;

export interface Columns {
  separator: string;
  domain: number;
  /** Null when the order of the rows is the rank. */
  rank: number | null;
  /** The line that showed them is a header. */
  isTitled: boolean;
}

/** Null for a line that is neither a header nor a row, such as a title. */
export function findColumns(line: string): Columns | null {
  for (const separator of SEPARATORS) {
    const cells = splitCells(line, separator).map((cell) => cell.trim());
    const titled = cells.findIndex((cell) => DOMAIN_TITLE.test(cell));
    const isTitled = titled >= 0;
    const domain = isTitled ? titled : cells.findIndex((cell) => readHost(cell) !== null);
    if (domain < 0) continue;
    const rank = cells.findIndex((cell, at) => isTitled ? RANK_TITLE.test(cell) : at < domain && RANK.test(cell));
    // A row whose rank is damaged must not pass for the first of a list without ranks.
    if (!isTitled && rank < 0 && cells.slice(0, domain).some(Boolean)) return null;
    return { separator, domain, rank: rank < 0 ? null : rank, isTitled };
  }
  return null;
}

/** The first `count` cells. No rank or domain holds a quote or a line break, so neither is kept. */
export function splitCells(line: string, separator: string, count?: number): string[] {
  const plain = line.includes('"') ? line.replace(/"([^"]*)"/g, (_, cell) => cell.replaceAll(separator, " ")) : line;
  return plain.split(separator, count);
}

/** Lower case and `xn--` form, or null for what is no host name. */
export function readHost(cell = ""): string | null {
  if (HOST.test(cell)) return cell;
  const name = cell.trim().replace(/\.$/, "");
  const host = /[\s/\\@:?#]/.test(name) ? "" : domainToASCII(name);
  return HOST.test(host) ? host : null;
}

export function readRank(cell = ""): number | null {
  const digits = RANK.exec(cell.trim())?.[1];
  return digits === undefined ? null : Number(digits.replace(/\D/g, ""));
}
