export { findEmails, findMailtoAddresses } from "./emails.ts";
export { findHeaderLinks } from "./header_links.ts";
export { LinkInventory } from "./inventory.ts";
export { MENTIONS } from "./limits.ts";
export { findTextLinks } from "./text_links.ts";
export type { FoundLink, LinkFacts, OpaqueWrapper, WrapperKind, WrapperStep } from "./types.ts";
