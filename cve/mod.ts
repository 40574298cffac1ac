/** The CVE database: its store, its live lookup and its sync. */
export { InventoryError, MAX_COMPONENTS, MAX_INVENTORY_BYTES, readInventory } from "./match/inventory.ts";
export { type Cves, openCves } from "./open.ts";
export * from "./present/mod.ts";
export * from "./record/id.ts";
export * from "./record/types.ts";
export * from "./search/query.ts";
export { faultOf } from "./search/query_faults.ts";
export type { CveSettings } from "./settings.ts";
export type { SyncOptions, SyncStatus } from "./sync/sync.ts";
