/** The lists that an operator loads: reading their files, keeping them in KV, and syncing them. */
export { readEstablishedFile } from "./files.ts";
export { ListReplica, loadEstablished } from "./replica.ts";
export { ESTABLISHED } from "./state.ts";
export { type ListSettings, type ListStatus, ListSync } from "./sync.ts";
