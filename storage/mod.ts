/** Opens the database and bounds calls to it. What is stored there belongs to the folders that store it. */
export { BULK_DEADLINE_MS, chunksOf, commit, pagesOf, readAll } from "./batches.ts";
export { databaseCause } from "./causes.ts";
export { isLocked, KV_DEADLINE_MS, pauseForLock, withDeadline, withRetries } from "./deadline.ts";
export { type DatabaseLocation, FORMAT_VERSION, IN_MEMORY, openDatabase } from "./open.ts";
export { type DatabasePart, DatabaseProbe, PROBE_KEPT_MS } from "./probe.ts";
