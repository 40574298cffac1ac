/** The limits that several kinds of file spend. */
import type { Limit } from "../common/mod.ts";

const MIB = 1024 * 1024;

export const UNPACKED_BYTES: Limit = { amount: 32 * MIB, name: { en: "32 MiB unpacked", fr: "32 Mio décompressés" } };
export const ENTRIES: Limit = { amount: 2000, name: { en: "2,000 archive entries", fr: "2 000 entrées d'archive" } };
export const MARKUP: Limit = { amount: 10 * MIB, name: { en: "10 MiB of web pages", fr: "10 Mio de pages web" } };

/** Files within files, and messages within messages. */
export const MAX_DEPTH = 5;
