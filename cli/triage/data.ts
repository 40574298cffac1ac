/** Campaigns for other programs. */
import { campaignsToMisp, campaignsToStix } from "../../analysis/contract.ts";
import { tableOf } from "../../campaigns/mod.js";
import { csvRecord, printable } from "../terminal.ts";
import type { Findings } from "./findings.ts";

export function* toCsv({ campaigns }: Findings): Generator<string> {
  for (const row of tableOf(campaigns)) yield csvRecord(row);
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
