import { getDomain } from "tldts";

/** RFC 1035 §2.3.4. */
export const MAX_HOST_LENGTH = 253;

// Tenants of one platform (a.github.io, b.github.io) are different owners, hence the private section.
const SUFFIX_OPTIONS = { allowPrivateDomains: true, extractHostname: false, validateHostname: false };

/** Lower case, `xn--` form, no final dot. A name that no browser accepts is only lower-cased. */
export function normalizeHost(host: string): string {
  const name = (host.endsWith(".") ? host.slice(0, -1) : host).toLowerCase();
  if (!/[^ -~]/.test(name) || name.length > MAX_HOST_LENGTH || /[/\\@:?#]/.test(name)) return name;
  return URL.parse(`http://${name}`)?.hostname ?? name;
}

/** The registrable domain of a normalised host, or the host itself when it has none (an IP, `localhost`). */
export function baseDomain(host: string): string {
  return getDomain(host, SUFFIX_OPTIONS) ?? host;
}

/** Whether a normalised domain is one under which others register theirs, such as `co.uk` or `github.io`. */
export function isPublicSuffix(domain: string): boolean {
  return getDomain(domain, SUFFIX_OPTIONS) === null;
}

/** Whether its registrable domain is one that a platform lets to a customer, as the Public Suffix List records. */
export function isTenant(host: string): boolean {
  return baseDomain(host) !== (getDomain(host, { ...SUFFIX_OPTIONS, allowPrivateDomains: false }) ?? host);
}

/** Relaxed alignment (RFC 7489 §3.1). An unknown side never aligns. */
export function isAligned(a: string | null, b: string | null): boolean {
  return !!a && !!b && (a === b || baseDomain(a) === baseDomain(b));
}

/** The normalised domain of an address, or null when it has none. */
export function domainOf(address: string | null | undefined): string | null {
  const at = address?.lastIndexOf("@") ?? -1;
  return at < 0 ? null : normalizeHost(address!.slice(at + 1)) || null;
}

/** Whether `host` is `domain` or one of its subdomains. */
export function isWithin(host: string, domain: string): boolean {
  return host === domain || (host.endsWith(domain) && host[host.length - domain.length - 1] === ".");
}

/** The longest entry of `domains` that `host` is within. */
export function findParent(host: string, domains: { has(domain: string): boolean }): string | null {
  let start = host.length > MAX_HOST_LENGTH ? host.indexOf(".", host.length - MAX_HOST_LENGTH) + 1 : 0;
  do {
    const parent = host.slice(start);
    if (domains.has(parent)) return parent;
  } while ((start = host.indexOf(".", start) + 1) > 0);
  return null;
}
