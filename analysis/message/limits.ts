/** What all the messages of an upload spend together, the attached ones included. */
import type { Ledger, Limit } from "../common/mod.ts";

const MIB = 1024 * 1024;

export const HEADER_BYTES: Limit = {
  amount: 6 * MIB,
  honest: 2 * MIB,
  name: { en: "6 MiB of headers", fr: "6 Mio d'en-têtes" },
};
/** Addresses, subjects and MIME parameters cost a hundred times more to read than other fields. */
export const PARSED_BYTES: Limit = {
  amount: 1.5 * MIB,
  honest: MIB / 4,
  name: { en: "1.5 MiB of addresses, subjects and MIME fields", fr: "1,5 Mio d'adresses, d'objets et de champs MIME" },
};
export const HEADER_FIELDS: Limit = {
  amount: 100_000,
  honest: 25_000,
  name: { en: "100,000 header fields", fr: "100 000 champs d'en-tête" },
};
export const PARTS: Limit = { amount: 4000, honest: 1000, name: { en: "4,000 MIME parts", fr: "4 000 parties MIME" } };

export interface MessageLedger extends Ledger {
  /** 0 for the upload itself. Without it, the message is taken to lie inside another file. */
  depth?: number;
}

/** The upload itself is counted and never cut short: its hard limits bound it. */
export function admit({ budget, depth }: MessageLedger, limit: Limit, amount = 1): boolean {
  return budget.take(limit, depth === 0 ? Math.min(amount, budget.left(limit)) : amount);
}
