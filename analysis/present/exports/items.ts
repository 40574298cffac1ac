/** What both exports of an analysis share: which values go out, and under what title and time. */
import { baseDomain, domainOf } from "../../common/mod.ts";
import { FREE_MAIL } from "../../policy/mod.ts";
import { isInline, reportedMessage } from "../../reported.ts";
import type { AnyMessage, EmlAnalysis, Observable } from "../../schema.ts";
import { objectTime } from "./ids.ts";
import { acceptedItems, type Item, itemOf, oneLine } from "./values.ts";

const RECIPIENT_CONTEXT = /^(?:to|cc)$/;
const MAX_NAME_LENGTH = 255;
const MAX_TITLE_LENGTH = 200;

export interface Exported {
  described: AnyMessage;
  /** Every indicator, then the described message's other observables, less the organisation's and its people's. */
  items: Item[];
  /** The SHA-256 of the described message. Null when the file is the reporter's. */
  rawHash: string | null;
  title: string;
  time: string;
}

function withInner(message: AnyMessage): AnyMessage[] {
  return [message, ...message.attached_messages.flatMap(withInner)];
}

/** The reporters and recipients of a message, and of those that it reports. */
function insidersOf(message: AnyMessage): string[] {
  const { reported, observables, attached_messages: inner } = message;
  const recipients = observables.emails.filter(({ context }) => context.some((place) => RECIPIENT_CONTEXT.test(place)));
  return [
    ...recipients.map(({ value }) => value),
    ...reported?.reporter.address ? [reported.reporter.address.toLowerCase()] : [],
    ...reported ? insidersOf(inner[reported.index]) : [],
  ];
}

/** By SHA-256. An archive's member has only a name. */
function filesOf(analysis: AnyMessage): Map<string, Item["file"]> {
  const messages = withInner(analysis), files = new Map<string, Item["file"]>();
  const nameOf = (name: string | null) => oneLine(name ?? "", MAX_NAME_LENGTH);
  for (const { value, file } of messages.flatMap(({ observables }) => observables.hashes)) {
    files.set(value, { name: nameOf(file) });
  }
  const whole = messages.flatMap(({ file, attachments }) => [
    { ...file, name: file.name ?? "message.eml" },
    ...attachments.map((attachment) => ({ ...attachment, name: attachment.filename })),
  ]);
  for (const { sha256, name, size, md5, sha1 } of whole) {
    if (sha256) files.set(sha256, { name: nameOf(name) || files.get(sha256)?.name || "", size, md5, sha1 });
  }
  return files;
}

/** An inline forward has no file of its own, and its pictures cannot be told from the reporter's signature. */
function reportersFiles(described: AnyMessage): (string | null)[] {
  if (!isInline(described)) return [];
  const pictures = described.attachments.filter(({ inline, content_type: type }) =>
    inline && type.startsWith("image/")
  );
  return [described.file.sha256, ...pictures.map(({ sha256 }) => sha256)];
}

function listContext(analysis: AnyMessage, protectedDomains: readonly string[]): Item[] {
  const described = reportedMessage(analysis), { urls, domains, ips, emails, hashes } = described.observables;
  const insiders = new Set(insidersOf(analysis)), skipped = new Set(reportersFiles(described));
  const theirDomains = [...insiders].map((address) => domainOf(address) ?? "").filter((name) => !FREE_MAIL.has(name));
  const ownDomains = new Set([...protectedDomains, ...theirDomains].map(baseDomain));
  const isOwn = (host: string | null | undefined) => !!host && ownDomains.has(baseDomain(host));
  const items = (type: Item["type"], list: Pick<Observable, "value" | "context">[]) =>
    list.map(({ value, context }) => ({ type, value, note: context.join(", "), isIndicator: false }));
  const files = hashes.filter(({ algorithm, value }) => algorithm === "sha256" && !skipped.has(value));
  return [
    ...items("url", urls.filter(({ value }) => !isOwn(URL.parse(value)?.hostname))),
    ...items("domain", domains.filter(({ value }) => !isOwn(value))),
    ...items("ip", ips),
    ...items("email", emails.filter(({ value }) => !insiders.has(value) && !isOwn(domainOf(value)))),
    ...items("sha256", files.map(({ value, file }) => ({ value, context: [file] }))),
  ];
}

export function prepareExport(analysis: EmlAnalysis, protectedDomains: readonly string[]): Exported {
  const { verdict, indicators, observables: { urls, domains, ips, emails } } = analysis;
  const described = reportedMessage(analysis), { message, routing } = described, files = filesOf(analysis);
  const notes = new Map([...urls, ...domains, ...ips, ...emails].map(({ value, context }) => [value, context]));
  const items = [
    ...indicators.map(itemOf).map((item) => ({ ...item, note: notes.get(item.value)?.join(", ") ?? item.note })),
    ...listContext(analysis, protectedDomains),
  ].map((item) => {
    const file = item.type === "sha256" ? files.get(item.value) : undefined;
    return file ? { ...item, file, note: file.name || item.note } : item;
  });
  const subject = oneLine(message.subject, MAX_TITLE_LENGTH);
  return {
    described,
    items: acceptedItems(items),
    rawHash: isInline(described) ? null : described.file.sha256,
    title: `${verdict.label} (${verdict.score}/100)${subject && `: ${subject}`}`,
    // The receiver's clock before the sender's.
    time: objectTime([routing.hops.at(-1)?.date, message.date, analysis.message.date], analysis.created_at),
  };
}
