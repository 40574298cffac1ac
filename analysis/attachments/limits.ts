/** The limits that several kinds of file spend. */
import type { Budget, Limit } from "../common/mod.ts";

const MIB = 1024 * 1024;

export const UNPACKED_BYTES: Limit = { amount: 32 * MIB, name: { en: "32 MiB unpacked", fr: "32 Mio décompressés" } };
export const ENTRIES: Limit = { amount: 2000, name: { en: "2,000 archive entries", fr: "2 000 entrées d'archive" } };
export const MARKUP: Limit = { amount: 10 * MIB, name: { en: "10 MiB of web pages", fr: "10 Mio de pages web" } };

/** Files within files, and messages within messages. */
export const MAX_DEPTH = 5;

const MESSAGES: Limit = { amount: 100, honest: 100, name: { en: "100 attached messages", fr: "100 messages joints" } };
/** Each level of nesting reads and hashes the same bytes again. */
const MESSAGE_BYTES: Limit = {
  amount: 64 * MIB,
  honest: 64 * MIB,
  name: { en: "64 MiB of attached messages", fr: "64 Mio de messages joints" },
};

/** Whether one more message inside the upload may be analysed. */
export function takeMessage(budget: Budget, { length }: { length: number }): boolean {
  return budget.take(MESSAGES) && budget.take(MESSAGE_BYTES, length);
}
