import manifest from "./deno.json" with { type: "json" };

/** The release of this program. */
export const VERSION: string = manifest.version;

/** The dated version of the HTTP contract. */
export const API_VERSION = "2026-09-30";
