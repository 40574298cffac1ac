export { prepareExport } from "./items.ts";
export { toMisp } from "./misp.ts";
export { toStix } from "./stix.ts";
