/** Small tools that every stage of an analysis shares. */
export { Allowance } from "./allowance.ts";
export { Budget, type Ledger, type Limit } from "./budget.ts";
export { parseMailDate } from "./dates.ts";
export { defangEmail, defangHost, defangText, defangUrl } from "./defang.ts";
export { DIGEST_ALGORITHMS, type Digests, digestsOf } from "./digests.ts";
export {
  baseDomain,
  domainOf,
  findParent,
  isAligned,
  isPublicSuffix,
  isTenant,
  isWithin,
  MAX_HOST_LENGTH,
  normalizeHost,
} from "./domains.ts";
export { firstAddresses } from "./first_addresses.ts";
export { type Token, tokenize, unquote } from "./header_syntax.ts";
export { isPublicIp, normalizeIp } from "./ips.ts";
export { mapKey } from "./map_key.ts";
export { about, NO_BODY, type Omission, Omissions } from "./omissions.ts";
export { collapseSpace, truncate } from "./text.ts";
export { hasKnownTld } from "./tlds.ts";
