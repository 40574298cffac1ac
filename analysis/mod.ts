export { analyze } from "./analyze.ts";
export { RefusedMessage } from "./refusal.ts";
export { readSubject, verify } from "./verification/mod.ts";
