export { inAllLanguages, isFooterText } from "./data/mod.ts";
export { foldText } from "./fold.ts";
export type { Label } from "./labels.ts";
export { type Intent, INTENTS } from "../vocabulary.ts";
export { IntentModel } from "./model.ts";
export type { Reading } from "./reader.ts";
export { findArchivePassword, findIbans, findPhoneNumbers } from "./shapes.ts";
export { findWallets } from "./wallets.ts";
export { listIntents, readWording, takeBodyText, type Wording } from "./wording.ts";
