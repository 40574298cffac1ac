/** What no block list may block: one stray row of a feed would condemn much honest mail. */
import { isPublicIp, isPublicSuffix } from "../common/mod.ts";
import type { Entry } from "./entries.ts";
import type { EstablishedDomains } from "./established.ts";
import { BRANDS } from "./lists/brands/mod.ts";
import { FREE_MAIL } from "./lists/free_mail.ts";
import { FILE_SHARING, FORM_BUILDERS, FREE_HOSTING, OBJECT_STORAGE } from "./lists/hosting.ts";

/** The shared hosts are here for those that no ranking holds, being subdomains, such as `docs.google.com`. */
const BUILT_IN = new Set([
  ...BRANDS.flatMap(({ domains }) => domains),
  ...FREE_MAIL,
  ...FILE_SHARING,
  ...FORM_BUILDERS,
  ...FREE_HOSTING,
  ...OBJECT_STORAGE,
]);
const MIN_PREFIX_BITS = { ipv4: 8, ipv6: 16 };

export function isSpared({ kind, value }: Entry, established: EstablishedDomains): boolean {
  if (kind === "ip") {
    const [ip, bits] = value.split("/");
    return !isPublicIp(ip) || Number(bits) < MIN_PREFIX_BITS[ip.includes(":") ? "ipv6" : "ipv4"];
  }
  if (kind !== "domain") return false;
  const site = value.replace(/^www\.(?=.+\.)/, "");
  return BUILT_IN.has(site) || isPublicSuffix(site) || established.holdsSite(value);
}
