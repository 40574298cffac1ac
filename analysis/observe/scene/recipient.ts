/** Who the message is for, and whether it came from among them. */
import { baseDomain, domainOf, isAligned } from "../../common/mod.ts";
import type { HeaderFacts } from "../../facts.ts";
import { brandsOwning } from "./brands.ts";
import { isFreeMail } from "./hosts.ts";

/** A long Cc list must not multiply the comparisons. */
const MAX_DOMAINS = 20;
const MAX_FIELD_LENGTH = 2000;
const DELIVERY_FIELDS = ["delivered-to", "x-delivered-to", "x-original-to", "envelope-to"];
const ADDRESS = /[^\s<>]{1,64}@[^\s<>;]{1,253}/;

export interface Recipient {
  /** In lower case. */
  addresses: string[];
  /** The registrable domains that the operator or the receiver names as the organisation's. */
  organisation: string[];
  /** Those and the domains of To and Cc, which can be the victim of a look-alike and excuse nothing. */
  domains: string[];
}

/** The last one, outside comments and quotes: a relay copies what the sender gives it into those. */
function forClause(received: string): string | undefined {
  if (!received.includes("@")) return undefined;
  const clauses = received.slice(0, MAX_FIELD_LENGTH).replace(/"(?:\\.|[^"\\])*"/g, "").replace(/\([^)]*\)/g, "");
  return [...clauses.matchAll(/\sfor\s+(<?[^\s@]{1,64}@\S+)/gi)].at(-1)?.[1];
}

/** The mailboxes that the receiver says it delivered to. A field below its own Received lines came with the message. */
function deliveredTo({ message: { headers }, route: { receiving } }: HeaderFacts): string[] {
  const lastOwn = receiving.at(-1)?.position ?? -1;
  const fields = DELIVERY_FIELDS.flatMap((key) => headers.all(key)).filter(({ position }) => position < lastOwn);
  // Each relay names the mailbox anew: a list's server names the list.
  const newest = receiving.values().map(({ position }) => forClause(headers.fields[position].value)).find(Boolean);
  return [fields[0]?.value, newest].flatMap((value) =>
    ADDRESS.exec(value?.slice(0, 400) ?? "")?.[0].toLowerCase() ?? []
  );
}

function ownedDomains(addresses: string[]): string[] {
  const domains = addresses.map(domainOf).filter((domain) => domain?.includes(".") && !isFreeMail(domain));
  return domains.slice(0, MAX_DOMAINS).map((domain) => baseDomain(domain!));
}

export function readRecipient(facts: HeaderFacts, { areHeadersVouched }: { areHeadersVouched: boolean }): Recipient {
  const { message, route, organisation: { protectedDomains } } = facts;
  const delivered = deliveredTo(facts);
  const addressed = [...message.to, ...message.cc].flatMap(({ address }) => address?.toLowerCase() ?? []);
  const addresses = [...new Set([...delivered, ...addressed])], named = ownedDomains(addresses);
  // An organisation that runs its own server shows itself in that server's name.
  const server = route.receiving[0]?.by ?? null;
  const hosted = named.filter((domain) => isAligned(domain, server) && !brandsOwning(domain).length);
  const shown = areHeadersVouched ? [...ownedDomains(delivered), ...hosted] : [];
  const organisation = [...new Set(protectedDomains.length ? protectedDomains.map(baseDomain) : shown)];
  return { addresses, organisation, domains: [...new Set([...organisation, ...named])] };
}

/** How the receiver shows that the sender is a colleague, if it does. */
export function proofOfColleague({ auth, route, fromDomain }: HeaderFacts, recipient: Recipient): string | null {
  const domain = baseDomain(fromDomain ?? ""), { hops } = route.routing;
  if (auth.internal) return "X-MS-Exchange-Organization-AuthAs: Internal";
  if (auth.authenticated && recipient.organisation.includes(domain)) return `dmarc=pass header.from=${domain}`;
  const stayedInside = hops.length > 0 && !hops.some((hop) => hop.ip_public) && !auth.recorded;
  return stayedInside && recipient.organisation.includes(domain) ? `Received: by ${hops[0].by_host ?? "?"}` : null;
}

/** With no trace of delivery, the only sign of a colleague is the domain. */
export function isFromColleague(facts: HeaderFacts): boolean {
  if (wasDelivered(facts)) return !comesFromOutside(facts);
  const { organisation, domains } = readRecipient(facts, { areHeadersVouched: true });
  return (organisation.length ? organisation : domains).includes(baseDomain(facts.fromDomain ?? ""));
}

function wasDelivered({ auth, route }: HeaderFacts): boolean {
  return auth.recorded || route.routing.hop_count > 0;
}

/** A file with no trace of delivery was put together by whoever uploads it. */
export function comesFromOutside(facts: HeaderFacts): boolean {
  return wasDelivered(facts) && !proofOfColleague(facts, readRecipient(facts, { areHeadersVouched: true }));
}
