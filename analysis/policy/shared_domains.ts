import { parse } from "tldts";

/** Why a domain stands for many owners. A `platform` lets its subdomains to customers, as `github.io` does. */
export type Sharing = "free_mail" | "public_suffix" | "platform";

/** The lists load on demand, since only the reading of a policy needs them outside a worker. */
export async function loadSharing(): Promise<(domain: string) => Sharing | null> {
  const { DISPOSABLE_MAIL, FREE_MAIL, PRIVACY_RELAYS } = await import("./mod.ts");
  return (domain) => {
    if ([FREE_MAIL, DISPOSABLE_MAIL, PRIVACY_RELAYS].some((list) => list.has(domain))) return "free_mail";
    const { publicSuffix, isPrivate } = parse(domain, { allowPrivateDomains: true, extractHostname: false });
    if (publicSuffix !== domain) return null;
    return isPrivate ? "platform" : "public_suffix";
  };
}
