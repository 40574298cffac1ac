/** Campaigns for other programs. */
import { type Campaign, campaignsToMisp, campaignsToStix } from "../../analysis/contract.ts";
import { csvRecord, printable } from "../terminal.ts";
import type { Findings } from "./findings.ts";

const COLUMNS = [
  "id",
  "count",
  "level",
  "score",
  "category",
  "subject",
  "senders",
  "recipients",
  "reporters",
  "first_seen",
  "last_seen",
  "indicators",
  "files",
] as const satisfies (keyof Campaign)[];
/** Neither a comma nor a semicolon, at which some spreadsheet would start a cell. */
const SEPARATOR = " | ";

export function* toCsv({ campaigns }: Findings): Generator<string> {
  yield csvRecord(COLUMNS);
  for (const campaign of campaigns) {
    const cells = { ...campaign, indicators: campaign.indicators.map(({ defanged }) => defanged) };
    yield csvRecord(COLUMNS.map((column) => [cells[column] ?? ""].flat().join(SEPARATOR)));
  }
}

export function toJson({ campaigns, unreadable }: Findings): Generator<string> {
  return jsonPieces({ campaigns, unreadable });
}

export function toStix({ campaigns }: Findings): Generator<string> {
  return jsonPieces(campaignsToStix(campaigns));
}

export function toMisp({ campaigns }: Findings): Generator<string> {
  return jsonPieces(campaignsToMisp(campaigns));
}

/** One line of JSON, in which each item of a list is a piece of its own. */
function* jsonPieces(document: object): Generator<string> {
  const fields = Object.entries(document).filter(([, value]) => value !== undefined);
  yield "{";
  for (const [index, [name, value]] of fields.entries()) {
    yield `${index > 0 ? "," : ""}${encode(name)}:`;
    if (!Array.isArray(value)) yield encode(value);
    else {
      yield "[";
      for (const [place, item] of value.entries()) yield `${place > 0 ? "," : ""}${encode(item)}`;
      yield "]";
    }
  }
  yield "}\n";
}

function encode(value: unknown): string {
  return printable(JSON.stringify(value));
}
