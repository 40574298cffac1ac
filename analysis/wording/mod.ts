export { foldText } from "./fold.ts";
export { readWording } from "./read.ts";
export type { LureFamily, Wording } from "./types.ts";
export { type Hints, readHints } from "./hints.ts";
