export { CATALOGUE } from "./catalogue.ts";
export { WEIGHTS } from "./rule.ts";
export { judge } from "./verdict.ts";
