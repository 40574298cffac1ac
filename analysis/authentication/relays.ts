/** Results recorded before the mailbox provider saw the message, and when they can be believed. */
import { MICROSOFT, operatorOf } from "../routing/mod.ts";
import { chooseChecks, type Claims } from "./checks.ts";
import { domainIn, type FieldReader, parseTags } from "./fields.ts";
import { type MethodResult, parseResultsHeader } from "./results_header.ts";
import { mergeResults, type Recording, writerOf } from "./trust.ts";

/** Filtering services that stand in front of a mailbox, as `operatorOf` names them. */
const GATEWAYS = new Set([
  "pphosted.com",
  "mimecast.com",
  "iphmx.com",
  "barracudanetworks.com",
  "messagelabs.com",
  "trendmicro.com",
  "trendmicro.eu",
  "sophos.com",
  "hornetsecurity.com",
  "mailinblack.com",
  "vadesecure.com",
]);

/** Providers whose seal covers results that they really recorded. Anyone else can validly seal a lie. */
const KNOWN_SEALERS = new Set([
  ...GATEWAYS,
  MICROSOFT,
  "google.com",
  "yahoo.com",
  "icloud.com",
  "messagingengine.com",
  "protonmail.ch",
  "zohomail.com",
  "cloudflare-email.net",
]);

/** The results of the gateway that handed the message over. `peer` is its reverse name: a greeting can be forged. */
export function gatewayRecording(peer: string | null, fields: FieldReader): Recording | null {
  const operator = peer && operatorOf(peer);
  if (!operator || !GATEWAYS.has(operator)) return null;
  // Microsoft renames the header that it finds on arrival.
  const top = [...fields("authentication-results"), ...fields("authentication-results-original")]
    .sort((a, b) => a.position - b.position).map(parseResultsHeader).find((header) => writerOf(header) === operator);
  return top?.results.length ? { receiver: top.id, operator, headers: [top], results: mergeResults([top]) } : null;
}

/** The receiver's ARC result. Microsoft states it only in the set that it adds above its other results. */
export function recordedArc({ operator, headers, results }: Recording, fields: FieldReader): MethodResult | undefined {
  const isArc = ({ method }: MethodResult) => method === "arc";
  const stated = results.find(isArc);
  if (stated || operator !== MICROSOFT) return stated;
  const newest = fields("arc-authentication-results")[0];
  if (!newest || !(newest.position < headers[0]?.position)) return undefined;
  const copy = parseResultsHeader(newest);
  return writerOf(copy) === MICROSOFT ? copy.results.find(isArc) : undefined;
}

/**
 * The sealer that saw the From domain authenticated, in a chain that the receiver validated. `overridden` says that
 * the receiver trusts the chain's sealers itself.
 */
export function vouchingSealer(
  fields: FieldReader,
  { claims, operator, overridden }: { claims: Claims; operator: string | null; overridden: boolean },
): string | null {
  const copies = fields("arc-authentication-results").map(parseResultsHeader);
  const seals = fields("arc-seal").map(({ value }) => parseTags(value))
    .map((tags) => ({ instance: Number(tags.get("i")), sealer: domainIn(tags.get("d")) }))
    .sort((a, b) => b.instance - a.instance);
  for (const { instance, sealer } of seals) {
    if (!sealer) return null;
    // An unknown sealer may have rewritten the message, so nothing older than its seal counts.
    if (!overridden && operatorOf(sealer) !== operator && !KNOWN_SEALERS.has(operatorOf(sealer))) return null;
    const copy = copies.find((header) => header.instance === instance);
    if (copy && chooseChecks(copy.results, claims).authenticated) return sealer;
  }
  return null;
}
