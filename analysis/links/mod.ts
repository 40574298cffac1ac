export { findEmails, findMailtoAddresses } from "./emails.ts";
export { findHeaderLinks } from "./header_links.ts";
export { inventoryLinks, LinkTally } from "./inventory.ts";
export { MAX_MENTIONS } from "./selection.ts";
export { findTextLinks } from "./text_links.ts";
export type { FoundLink, LinkFacts, OpaqueWrapper, WrapperKind, WrapperStep } from "./types.ts";
