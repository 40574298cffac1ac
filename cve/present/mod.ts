/** CVE data as the API and the CLI show it. */
export { presentCve, presentCveList, presentCveStats, presentCveSummary } from "./presenters.ts";
export { matchInventory } from "./match.ts";
export * from "./match_schemas.ts";
export * from "./schemas.ts";
export { addCveData } from "./related.ts";
