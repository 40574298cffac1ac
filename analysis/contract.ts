/** What callers need to know about an analysis, without loading the engine behind `mod.ts`. */
export * from "./schema.ts";
export { checkCondition } from "./check_condition.ts";
export { defangEmail, defangText } from "./common/defang.ts";
export { isWholeModel } from "./language/weights_file.ts";
export { type Entry, type EntryKind, MAX_ENTRY_LENGTH, pageOf, readEntry } from "./policy/entries.ts";
export { type CustomRule, EMPTY_POLICY, type PackedPolicy, packPolicy, type Policy } from "./policy/policy.ts";
export { loadSharing, type Sharing } from "./policy/shared_domains.ts";
export { countBlocked } from "./policy/block_keys.ts";
export { type BlockSieve, loadBlockSieve } from "./policy/block_sieve.ts";
export { establishedEntry, MAX_ESTABLISHED_RANK } from "./policy/established.ts";
export {
  allocateTable,
  buildTable,
  type Edition,
  editionOfEntries,
  ENTRY_BYTES,
  EntryDigest,
  HashTable,
  packEntries,
} from "./policy/hash_table.ts";
export type { ObservationId } from "./observe/mod.ts";
export { reportedMessage } from "./reported.ts";
export { campaignsToMisp, campaignsToStix } from "./present/exports/campaigns.ts";
export { CATEGORY_NAMES, INDICATOR_NAMES } from "./present/names.ts";
export { quote, span, table } from "./present/report/markdown.ts";
export { explainRefusal, HARD_LIMITS, type Refusal } from "./refusal.ts";
export type { Organisation } from "./policy/mod.ts";
export type { AnalysisOptions, Lists, Tables } from "./request.ts";
export { listSignals, SCORING_NOTE, SignalDefinitionSchema, summarizeSignal } from "./signal_definitions.ts";
export { type Answer, keyOf, type Progress, type Question } from "./verification/types.ts";
export { CUSTOM_PREFIX, type Level, LEVELS, type Section, SECTIONS } from "./vocabulary.ts";
