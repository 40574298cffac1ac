/** The pieces that the report's sections are made of. */
import type { Address, Signal } from "../../schema.ts";
import { CUSTOM_PREFIX } from "../../vocabulary.ts";
import { quote, table } from "./markdown.ts";
import type { Phrases } from "./phrases.ts";

/** A report is for reading; the JSON has the rest. */
const MAX_ROWS = 50;

export interface Listing {
  title: string;
  head: string[];
  rows: (string | number)[][];
}

export function section({ title, head, rows }: Listing, words: Phrases): string {
  const rest = rows.length - MAX_ROWS;
  const body = rows.length ? table(head, rows.slice(0, MAX_ROWS)) : words.none;
  return `## ${title}\n\n${body}${rest > 0 ? `\n\n${rest} ${words.more}` : ""}`;
}

export function optionalSection(listing: Listing, words: Phrases): string[] {
  return listing.rows.length ? [section(listing, words)] : [];
}

/** A team's own label comes from its policy, so it is quoted as a message's text is. */
export function labelOf({ id, label }: Signal): string {
  return id.startsWith(CUSTOM_PREFIX) ? quote(label) : label;
}

export function mailbox({ name, address }: Address): string {
  return quote(name && address ? `${name} <${address}>` : name ?? address);
}
