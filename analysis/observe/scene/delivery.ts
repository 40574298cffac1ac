/** How the message reached its reader. */
import { domainOf, isAligned } from "../../common/mod.ts";
import type { HeaderFacts } from "../../facts.ts";

export interface Delivery {
  /** The header that shows a mailing list, and the one that shows a forward. */
  list: string | null;
  forwardedBy: string | null;
  /** One of those is there, and the receiver authenticated the relay. Anyone can set up such a relay. */
  isRelayed: boolean;
  /** It has the envelope or the structure of a bounce. */
  isReport: boolean;
  /** The receiver ran its checks, and nobody that it trusts saw the From domain authenticated. */
  isUnproven: boolean;
}

export function readDelivery({ message, auth }: HeaderFacts): Delivery {
  const { headers, returnPath } = message;
  const list = headers.first("list-id") ?? headers.first("list-post");
  const forwardedBy = /(?:^|\+)SRS[01]?[=+-]|\+caf_=/i.test(returnPath ?? "")
    ? `Return-Path: ${returnPath}`
    : ["x-forwarded-to", "x-forwarded-for", "resent-from"].flatMap((key) => headers.all(key))
      .filter(({ value }) => value.includes("@")).map(({ name, value }) => `${name}: ${value}`)[0] ?? null;
  const relayDomains = [domainOf(returnPath), domainOf(message.sender.address)];
  const isRelayProven = auth.passedDomains.some((passed) => relayDomains.some((relay) => isAligned(passed, relay)));
  const isReport = /^<\s*>$/.test(headers.first("return-path") ?? "") ||
    /^multipart\/report/i.test(headers.first("content-type") ?? "");
  return {
    list,
    forwardedBy,
    isRelayed: (list ?? forwardedBy) !== null && isRelayProven,
    isReport,
    isUnproven: auth.recorded && !auth.authenticated && !auth.earlierPass && !auth.internal,
  };
}
