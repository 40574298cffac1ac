import type { Address, EmlAnalysis, Signal } from "../../schema.ts";
import { CUSTOM_PREFIX, RISKS } from "../../vocabulary.ts";
import { quote, span, table } from "./markdown.ts";
import { PHRASES, type Phrases } from "./phrases.ts";

/** A report is for reading; the JSON has the rest. */
const MAX_ROWS = 50;
const MAX_RECIPIENTS = 10;

type Row = (string | number)[];

/** The analysis as defanged Markdown, in its own language. */
export function writeReport(analysis: EmlAnalysis): string {
  const words = PHRASES[analysis.lang];
  const { verdict, links, routing, attachments } = analysis;
  const list = (title: string, head: string[], rows: Row[]) => `## ${title}\n\n${boundedTable(head, rows, words)}`;
  const optional = (title: string, head: string[], rows: Row[]) => rows.length ? [list(title, head, rows)] : [];
  const signals = verdict.signals.map((signal) => {
    return [`${labelOf(signal)} (${span(signal.id)})`, signal.points, signal.evidence.map(quote).join(", ")];
  });
  return [
    `# ${words.title}`,
    // It holds the sender's name.
    span(verdict.summary),
    `**${verdict.label}** (${verdict.score}/100) · **${words.categories[verdict.category]}**`,
    words.defanged,
    `## ${words.verdict}`,
    signals.length ? table([words.signal, words.points, words.evidence], signals) : words.noSignal,
    ...optional(
      words.intents,
      [words.intent, words.confidence, words.source, words.evidence],
      analysis.intents.map((found) => [span(found.intent), found.confidence, found.source, quote(found.quote)]),
    ),
    `## ${words.indicators}`,
    indicatorsSection(analysis, words),
    list(words.message, [words.field, words.value], messageRows(analysis, words)),
    `## ${words.authentication}`,
    authenticationSection(analysis, words),
    ...verifiedSection(analysis, words),
    list(
      words.links,
      [words.link, words.destination, words.shownAs, words.flags],
      links.toSorted((a, b) => RISKS.indexOf(b.risk) - RISKS.indexOf(a.risk)).map((link) => [
        quote(link.url_defanged),
        quote(link.hidden_destination),
        quote(link.displayed_texts[0] ?? null),
        link.flags.join(", "),
      ]),
    ),
    list(
      words.attachments,
      [words.file, words.type, words.size, words.risky, "SHA-256"],
      attachments.toSorted((a, b) => Number(b.dangerous) - Number(a.dangerous)).map((file) => [
        quote(file.filename),
        quote(file.content_type),
        file.size,
        file.dangerous || file.double_extension ? words.yes : words.no,
        quote(file.sha256),
      ]),
    ),
    ...optional(
      words.findings,
      [words.file, words.type, words.evidence],
      attachments.flatMap(({ filename, findings }) =>
        findings.map((
          { kind, detail, file },
        ) => [quote([filename, file].filter(Boolean).join("/")), `\`${kind}\``, quote(detail)])
      ),
    ),
    ...optional(
      words.attachedMessages,
      [words.from, words.subject, words.verdict, words.signal],
      analysis.attached_messages.map((inner) => [
        mailbox(inner.message.from),
        quote(inner.message.subject),
        `${inner.verdict.label} (${inner.verdict.score}/100)`,
        inner.verdict.signals.filter(({ points }) => points > 0).map(labelOf).join(" ; "),
      ]),
    ),
    ...optional(
      words.relatedCves,
      ["CVE", words.value, words.evidence],
      analysis.related_cves.map(({ id, note, evidence }) => [id, note, evidence.map(quote).join(", ")]),
    ),
    list(
      words.route,
      ["#", words.from, "IP", words.by, "TLS", words.date, words.delay],
      routing.hops.map((hop) => [
        hop.index,
        quote(hop.from_host),
        quote(hop.ip),
        quote(hop.by_host),
        hop.tls ? words.yes : words.no,
        hop.date ?? "—",
        hop.delay_seconds ?? "—",
      ]),
    ),
  ].join("\n\n") + "\n";
}

/** A team's own label comes from its policy, so it is quoted as a message's text is. */
function labelOf({ id, label }: Signal): string {
  return id.startsWith(CUSTOM_PREFIX) ? quote(label) : label;
}

function boundedTable(head: string[], rows: Row[], words: Phrases): string {
  if (!rows.length) return words.none;
  const rest = rows.length - MAX_ROWS;
  return table(head, rows.slice(0, MAX_ROWS)) + (rest > 0 ? `\n\n${rest} ${words.more}` : "");
}

/** All of them, and each whole: a block list cannot use part of a value. */
function indicatorsSection({ indicators }: EmlAnalysis, words: Phrases): string {
  const rows = indicators.map(({ type, defanged, signal }) => [type, span(defanged), span(signal)]);
  return rows.length ? table([words.type, words.value, words.signal], rows) : words.none;
}

function mailbox({ name, address }: Address): string {
  return quote(name && address ? `${name} <${address}>` : name ?? address);
}

function messageRows({ message, file }: EmlAnalysis, words: Phrases): Row[] {
  const recipients = message.to.slice(0, MAX_RECIPIENTS).map(mailbox);
  return [
    [words.subject, quote(message.subject)],
    [words.from, mailbox(message.from)],
    [words.replyTo, mailbox(message.reply_to)],
    ["Return-Path", quote(message.return_path)],
    [words.to, recipients.join(", ") + (message.to.length > MAX_RECIPIENTS ? ", …" : "") || "—"],
    [words.date, message.date ?? "—"],
    ["Message-ID", quote(message.message_id)],
    [words.file, quote(file.name)],
    ["SHA-256", quote(file.sha256)],
  ];
}

function authenticationSection({ authentication }: EmlAnalysis, words: Phrases): string {
  const { receiver, spf, dkim, dmarc } = authentication;
  if (!spf.result && !dkim.result && !dmarc.result) return words.notRecorded;
  const checks = table([words.check, words.result, words.domain], [
    ["SPF", quote(spf.result), quote(spf.domain)],
    ["DKIM", quote(dkim.result), quote(dkim.domain)],
    ["DMARC", quote(dmarc.policy ? `${dmarc.result} (p=${dmarc.policy})` : dmarc.result), quote(dmarc.header_from)],
  ]);
  return receiver ? `${words.recordedBy} ${quote(receiver)}.\n\n${checks}` : checks;
}

function verifiedSection({ authentication: { verified } }: EmlAnalysis, words: Phrases): string[] {
  if (!verified) return [];
  const rows = Object.entries(verified).map(([method, { result, domain, reason }]) => {
    return [method.toUpperCase(), quote(result), quote(domain), quote(reason)];
  });
  return [words.verified, table([words.check, words.result, words.domain, words.reason], rows)];
}
