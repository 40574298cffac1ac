/** What both exports share: which values go out, and their ids. */
import { createHash } from "node:crypto";
import { baseDomain, domainOf } from "../../common/mod.ts";
import { FREE_MAIL } from "../../policy/mod.ts";
import type { EmlAnalysis, Hash, Observable, Observables } from "../../schema.ts";
import type { IndicatorType } from "../../vocabulary.ts";

const RECIPIENT_CONTEXT = /^(?:to|cc)$/;

export interface Item {
  kind: IndicatorType | Hash["algorithm"];
  value: string;
  /** Where it was seen, the name of the file that a hash is of, or else the indicator's signal. */
  note: string;
  isIndicator: boolean;
}

/** Every indicator, then the other observables, less those of the organisation and the recipients. */
export function listItems({ indicators, observables }: EmlAnalysis, protectedDomains: readonly string[]): Item[] {
  const { urls, domains, ips, emails, hashes } = observables;
  const notes = new Map([
    ...[...urls, ...domains, ...ips, ...emails].map(({ value, context }) => [value, context.join(", ")] as const),
    ...hashes.map(({ value, file }) => [value, file] as const),
  ]);
  const blocked = new Set(indicators.map(({ value }) => value));
  return [
    ...indicators.map(({ type, value, signal }) => (
      { kind: type, value, note: notes.get(value) ?? signal, isIndicator: true }
    )),
    ...outsiders(observables, protectedDomains).filter(({ value }) => !blocked.has(value))
      .map(({ kind, value }) => ({ kind, value, note: notes.get(value)!, isIndicator: false })),
  ];
}

function outsiders(observables: Observables, protectedDomains: readonly string[]): Pick<Item, "kind" | "value">[] {
  const recipients = observables.emails.filter(({ context }) => context.some((place) => RECIPIENT_CONTEXT.test(place)));
  const recipientDomains = recipients.map(({ value }) => domainOf(value) ?? "").filter((name) => !FREE_MAIL.has(name));
  const ownDomains = new Set([...protectedDomains, ...recipientDomains].map(baseDomain));
  const isOwn = (host: string | null | undefined) => !!host && ownDomains.has(baseDomain(host));
  const items = (kind: Item["kind"], list: Observable[]) => list.map(({ value }) => ({ kind, value }));
  return [
    ...items("url", observables.urls.filter(({ value }) => !isOwn(URL.parse(value)?.hostname))),
    ...items("domain", observables.domains.filter(({ value }) => !isOwn(value))),
    ...items("ip", observables.ips),
    ...items(
      "email",
      observables.emails.filter((email) => !recipients.includes(email) && !isOwn(domainOf(email.value))),
    ),
    ...observables.hashes.map(({ algorithm, value }) => ({ kind: algorithm, value })),
  ];
}

export function titleOf({ verdict, message }: EmlAnalysis): string {
  return `${verdict.label} (${verdict.score}/100): ${message.subject.slice(0, 200).toWellFormed()}`;
}

/** A name-based UUID (RFC 9562). `version` is 4 where a format wants ids that look random, though these are repeatable. */
export function uuidOf(name: string, { namespace, version }: { namespace: string; version: 4 | 5 }): string {
  const bytes = createHash("sha1").update(Uint8Array.fromHex(namespace.replaceAll("-", ""))).update(name).digest();
  bytes[6] = bytes[6] & 0x0f | version << 4;
  bytes[8] = bytes[8] & 0x3f | 0x80;
  return bytes.toString("hex", 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** The same file gives the same ids, so importing it twice adds nothing. */
export function objectUuid({ file }: EmlAnalysis, name: string): string {
  return uuidOf(name, { namespace: file.md5, version: 4 });
}
