/** What the operator knows: their organisation, and the built-in tables. */
export { ABUSED_TLDS } from "./lists/abused_tlds.ts";
export { type Brand, BRANDS } from "./lists/brands/mod.ts";
export { CLICK_TRACKERS } from "./lists/click_trackers.ts";
export { CONFUSABLES } from "./lists/confusables.ts";
export { DISPOSABLE_MAIL } from "./lists/disposable_mail.ts";
export { FREE_MAIL } from "./lists/free_mail.ts";
export { FILE_SHARING, FORM_BUILDERS, FREE_HOSTING, IPFS_GATEWAYS, OBJECT_STORAGE, TUNNELS } from "./lists/hosting.ts";
export {
  MEETING_SITES,
  PAYMENT_PROVIDERS,
  SENDING_PLATFORMS,
  SOCIAL_SITES,
  SURVEY_PROVIDERS,
  TENANT_HOSTS,
} from "./lists/platforms.ts";
export { PRIVACY_RELAYS } from "./lists/privacy_relays.ts";
export { HOUSE_SHORTENERS, SHORTENERS } from "./lists/shorteners.ts";
export { wordSet } from "./lists/word_set.ts";
export type { Organisation } from "./organisation.ts";
export { AddressRanges } from "./address_ranges.ts";
export { BlockedEntries } from "./blocked_entries.ts";
export { type Entry, type EntryKind, pageOf } from "./entries.ts";
export { type CustomRule, EMPTY_POLICY, type PackedPolicy, type Policy } from "./policy.ts";
export { type Edition, HashTable } from "./hash_table.ts";
export { EstablishedDomains } from "./established.ts";
export { type BlockList, BlockLists, buildBlockList } from "./block_lists.ts";
