/** What a command line needs to declare its options, without loading the database behind `mod.ts`. */
export { CVE_SEVERITIES } from "./record/types.ts";
export { CVE_SORTS } from "./search/query.ts";
