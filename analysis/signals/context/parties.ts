/** Who the message is for, and how it reached them. */
import { baseDomain, domainOf, findParent, isAligned } from "../../common/mod.ts";
import type { Facts } from "../../facts.ts";
import { FREE_MAIL } from "../../policy/mod.ts";

/** A long Cc list must not multiply the comparisons. */
const MAX_OWN_DOMAINS = 20;

export interface Delivery {
  /** In lower case. */
  recipients: string[];
  /** The registrable domains of the organisation and of the recipients, free mail aside. */
  ownDomains: string[];
  isList: boolean;
  isBulk: boolean;
  /** It has the envelope or the structure of a bounce. `isBounce` also takes the sender's name for one. */
  isReport: boolean;
  isBounce: boolean;
  /** The header that shows a forward. */
  forwardedBy: string | null;
  /** A list or forwarder passed it on, and the receiver authenticated that relay. */
  isRelayed: boolean;
  /** The receiver ran its checks, and nobody that it trusts saw the From domain authenticated. */
  isUnproven: boolean;
  /** It never came from outside the recipient's organisation. */
  isInternal: boolean;
}

export function isFreeMail(domain: string | null): boolean {
  return domain !== null && FREE_MAIL.has(domain);
}

export function isListed(host: string | null, domains: ReadonlySet<string>): boolean {
  return host !== null && findParent(host, domains) !== null;
}

export function readDelivery({ message, auth, route, fromDomain, organisation }: Facts): Delivery {
  const { headers, returnPath } = message;
  const delivered = ["delivered-to", "x-original-to"].map((key) =>
    /[^\s<>]{1,64}@[^\s<>]{1,253}/.exec(headers.first(key)?.slice(0, 400) ?? "")?.[0]
  );
  const addressed = [...message.to, ...message.cc].map(({ address }) => address);
  const recipients = [...new Set([...delivered, ...addressed].flatMap((address) => address?.toLowerCase() ?? []))];
  const domains = recipients.map(domainOf).filter((domain) => domain?.includes(".") && !isFreeMail(domain)) as string[];
  const ownDomains = [
    ...new Set([...organisation.protectedDomains, ...domains.slice(0, MAX_OWN_DOMAINS)].map(baseDomain)),
  ];

  const isList = headers.has("list-id") || headers.has("list-post");
  const forwardedBy = /(?:^|\+)SRS[01]?[=+-]|\+caf_=/i.test(returnPath ?? "")
    ? `Return-Path: ${returnPath}`
    : ["x-forwarded-to", "x-forwarded-for", "resent-from"].flatMap((key) => headers.all(key))
      .filter(({ value }) => value.includes("@")).map(({ name, value }) => `${name}: ${value}`)[0] ?? null;
  const relayDomains = [domainOf(returnPath), domainOf(message.sender.address)];
  const isRelayProven = auth.passedDomains.some((passed) => relayDomains.some((relay) => isAligned(passed, relay)));
  const staysInside = route.entry === null && route.routing.hop_count > 0 && !auth.recorded &&
    ownDomains.some((domain) => isAligned(domain, fromDomain));
  const isReport = /^<\s*>$/.test(headers.first("return-path") ?? "") ||
    /^multipart\/report/i.test(headers.first("content-type") ?? "");
  return {
    recipients,
    ownDomains,
    isList,
    isBulk: headers.has("list-unsubscribe"),
    isReport,
    isBounce: isReport ||
      /^(?:mailer-daemon|postmaster)\b/i.test(message.from.address ?? message.from.name ?? ""),
    forwardedBy,
    isRelayed: (isList || forwardedBy !== null) && isRelayProven,
    isUnproven: auth.recorded && !auth.authenticated && !auth.earlierPass && !auth.internal,
    isInternal: auth.internal || staysInside,
  };
}
