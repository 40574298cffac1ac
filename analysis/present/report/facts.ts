/** The sections of a report that say what a message holds. */
import type { Lang } from "../../../lang.ts";
import type { AnyMessage } from "../../schema.ts";
import { RISKS } from "../../vocabulary.ts";
import { labelOf, type Listing, mailbox, optionalSection, section } from "./layout.ts";
import { quote, table } from "./markdown.ts";
import { PHRASES, type Phrases } from "./phrases.ts";
import { FINDING_NAMES, FLAG_NAMES, RESULT_NAMES } from "./terms.ts";

const MAX_RECIPIENTS = 10;

export function messageRows({ message }: AnyMessage, words: Phrases): Listing["rows"] {
  const recipients = message.to.slice(0, MAX_RECIPIENTS).map(mailbox);
  return [
    [words.subject, quote(message.subject)],
    [words.from, mailbox(message.from)],
    [words.replyTo, mailbox(message.reply_to)],
    [words.returnPath, quote(message.return_path)],
    [words.to, recipients.join(", ") + (message.to.length > MAX_RECIPIENTS ? ", …" : "") || "—"],
    [words.date, message.date ?? "—"],
    ["Message-ID", quote(message.message_id)],
  ];
}

function resultOf(result: string | null, lang: Lang): string {
  return result && Object.hasOwn(RESULT_NAMES, result) ? RESULT_NAMES[result][lang] : quote(result);
}

function recordedChecks({ authentication: { receiver, spf, dkim, dmarc } }: AnyMessage, lang: Lang): string {
  const words = PHRASES[lang];
  if (!spf.result && !dkim.result && !dmarc.result) return words.notRecorded;
  const policy = dmarc.policy ? ` (${quote(`p=${dmarc.policy}`)})` : "";
  const checks = table([words.check, words.result, words.domain], [
    ["SPF", resultOf(spf.result, lang), quote(spf.domain)],
    ["DKIM", resultOf(dkim.result, lang), quote(dkim.domain)],
    ["DMARC", resultOf(dmarc.result, lang) + policy, quote(dmarc.header_from)],
  ]);
  return receiver ? `${words.recordedBy} ${quote(receiver)}.\n\n${checks}` : checks;
}

function verifiedChecks({ authentication: { verified } }: AnyMessage, lang: Lang): string[] {
  if (!verified) return [];
  // The reasons exist in English only.
  const words = PHRASES[lang], columns = lang === "en" ? 4 : 3;
  const rows = Object.entries(verified).map(([method, { result, domain, reason }]) => {
    return [method.toUpperCase(), resultOf(result, lang), quote(domain), quote(reason)].slice(0, columns);
  });
  return [words.verified, table([words.check, words.result, words.domain, words.reason].slice(0, columns), rows)];
}

export function contentSections(described: AnyMessage, lang: Lang): string[] {
  const words = PHRASES[lang], { links, attachments } = described;
  return [
    `## ${words.authentication}`,
    recordedChecks(described, lang),
    ...verifiedChecks(described, lang),
    section({
      title: words.links,
      head: [words.link, words.destination, words.shownAs, words.flags],
      rows: links.toSorted((a, b) => RISKS.indexOf(b.risk) - RISKS.indexOf(a.risk)).map((link) => [
        quote(link.url_defanged),
        quote(link.hidden_destination),
        quote(link.displayed_texts[0] ?? null),
        link.flags.map((flag) => FLAG_NAMES[flag][lang]).join(", "),
      ]),
    }, words),
    section({
      title: words.attachments,
      head: [words.file, words.type, words.size, words.risky, "SHA-256"],
      rows: attachments.toSorted((a, b) => Number(b.dangerous) - Number(a.dangerous)).map((file) => [
        quote(file.filename),
        quote(file.content_type),
        file.size,
        file.dangerous || file.double_extension ? words.yes : words.no,
        quote(file.sha256),
      ]),
    }, words),
    ...optionalSection({
      title: words.findings,
      head: [words.file, words.type, words.evidence],
      rows: attachments.flatMap(({ filename, findings }) =>
        findings.map(({ kind, detail, file }) => {
          return [quote([filename, file].filter(Boolean).join("/")), FINDING_NAMES[kind][lang], quote(detail)];
        })
      ),
    }, words),
  ];
}

export function otherMessagesSection(others: readonly AnyMessage[], words: Phrases): string[] {
  return optionalSection({
    title: words.attachedMessages,
    head: [words.from, words.subject, words.verdict, words.signal],
    rows: others.map(({ message, verdict }) => [
      mailbox(message.from),
      quote(message.subject),
      `${verdict.label} (${verdict.score}/100)`,
      verdict.signals.filter(({ points }) => points > 0).map(labelOf).join(" ; "),
    ]),
  }, words);
}

export function routeSection({ routing }: AnyMessage, words: Phrases): string {
  return section({
    title: words.route,
    head: ["#", words.from, "IP", words.by, "TLS", words.date, words.delay],
    rows: routing.hops.map((hop) => [
      hop.index,
      quote(hop.from_host),
      quote(hop.ip),
      quote(hop.by_host),
      hop.tls ? words.yes : words.no,
      hop.date ?? "—",
      hop.delay_seconds ?? "—",
    ]),
  }, words);
}
