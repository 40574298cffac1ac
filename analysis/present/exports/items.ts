/** What both exports share: which observables go out, which of them are worth blocking, and their ids. */
import { createHash } from "node:crypto";
import { baseDomain, domainOf } from "../../common/mod.ts";
import { FREE_MAIL } from "../../policy/mod.ts";
import type { EmlAnalysis, Hash, Observable } from "../../schema.ts";
import { isRisky } from "../../vocabulary.ts";

const RECIPIENT_CONTEXT = /^(?:to|cc)$/;

export interface Item {
  kind: "url" | "domain" | "ip" | "email" | Hash["algorithm"];
  value: string;
  /** Where it was seen, or the name of the file that a hash is of. */
  note: string;
  isIndicator: boolean;
}

/** Only a risky observable is an indicator. The recipient's own addresses and domains never are, and are left out. */
export function listItems({ observables }: EmlAnalysis, protectedDomains: readonly string[]): Item[] {
  const recipients = observables.emails.filter(({ context }) => context.some((place) => RECIPIENT_CONTEXT.test(place)));
  const recipientDomains = recipients.map(({ value }) => domainOf(value) ?? "").filter((name) => !FREE_MAIL.has(name));
  const ownDomains = new Set([...protectedDomains, ...recipientDomains].map(baseDomain));
  const isOwn = (host: string | null | undefined) => !!host && ownDomains.has(baseDomain(host));
  const items = (kind: Item["kind"], list: Observable[]): Item[] =>
    list.map(({ value, context, risk }) => ({ kind, value, note: context.join(", "), isIndicator: isRisky(risk) }));
  return [
    ...items("url", observables.urls.filter(({ value }) => !isOwn(URL.parse(value)?.hostname))),
    ...items("domain", observables.domains.filter(({ value }) => !isOwn(value))),
    ...items("ip", observables.ips),
    ...items(
      "email",
      observables.emails.filter((email) => !recipients.includes(email) && !isOwn(domainOf(email.value))),
    ),
    ...observables.hashes.map(({ algorithm, value, file, risk }) => ({
      kind: algorithm,
      value,
      note: file,
      isIndicator: isRisky(risk),
    })),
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
