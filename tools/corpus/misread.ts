/** The right result of each ordinary file that is easy to misread. */
import type { EmlAnalysis } from "../../analysis/contract.ts";

export type Expectation = (analysis: EmlAnalysis) => boolean;

export const isLow: Expectation = ({ verdict }) => verdict.level === "low";
const hasNotice: Expectation = ({ verdict }) => verdict.signals.some(({ id }) => id === "content_not_inspected");

function has(list: readonly { value: string }[], wanted: string): boolean {
  return list.some(({ value }) => value === wanted);
}

export const MISREAD: Readonly<Record<string, Expectation>> = {
  "exchange-sender.msg": ({ message: { from }, observables }) =>
    from.name === "Nora Vale" &&
    ![from.address ?? "", ...observables.emails.map(({ value }) => value)].some((text) => /\/cn=/i.test(text)),
  "reply-recipient.msg": ({ message }) => message.reply_to.address === "desk@cedar.example",
  "returned-headers.eml": ({ observables: { emails, ips } }) =>
    has(emails, "offers@cedar.example") && has(ips, "203.0.113.9"),
  "stub.partial.emlx": (analysis) =>
    hasNotice(analysis) && analysis.observables.hashes.every(({ file }) => file === analysis.file.name),
  "conference-links.eml": ({ links }) => links.filter(({ host }) => host === "meet.alder.example").length === 3,
  "unlisted-gateway.eml": (analysis) => isLow(analysis) && analysis.links.some((link) => link.hidden_destination),
  "defanged-text.eml": ({ links }) => links.every(({ host }) => host.endsWith(".example")),
  "zip-shift-jis.eml": ({ attachments }) => attachments[0].entries[0].name === "会議/予定表.txt",
  "rar-volume.eml": (analysis) =>
    hasNotice(analysis) && analysis.attachments[0].entries.some(({ size, sha256 }) => size === 23 && !sha256),
  "zip-folder-attribute.eml": (analysis) => isLow(analysis) && analysis.related_cves.length === 0,
  "pdf-version-check.eml": isLow,
  "vba-without-code.eml": isLow,
  "pdf-linearised.eml": ({ links, attachments }) =>
    links.some(({ found_in: file }) => file === attachments[0].filename),
};
