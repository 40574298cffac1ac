export { analyze } from "./analyze.ts";
export { DecoderNotLoaded, loadDecoder, trimDecoder } from "./attachments/mod.ts";
export { ConditionsNotLoaded, loadConditions } from "./conditions/mod.ts";
export { RefusedMessage } from "./refusal.ts";
export { readSubject, verify } from "./verification/mod.ts";
