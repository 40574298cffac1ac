/** The lists that an operator loads: reading their files, keeping them in KV, and syncing them. */
export { readEstablishedFile } from "./files.ts";
export { BLOCKED, ESTABLISHED, MAX_BLOCK_LISTS, MAX_BLOCKED_ENTRIES, readListName } from "./names.ts";
export { ListReplica } from "./replica.ts";
export { type ListSettings, type ListStatus, ListSync } from "./sync.ts";
