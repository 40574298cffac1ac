import { reportedMessage } from "../../reported.ts";
import type { AnyMessage, EmlAnalysis, Signal } from "../../schema.ts";
import { CATEGORY_NAMES, INDICATOR_NAMES } from "../names.ts";
import { contentSections, messageRows, otherMessagesSection, routeSection } from "./facts.ts";
import { labelOf, type Listing, mailbox, optionalSection, section } from "./layout.ts";
import { quote, span, table } from "./markdown.ts";
import { PHRASES, type Phrases } from "./phrases.ts";
import { INTENT_NAMES, ORIGIN_NAMES, SOURCE_NAMES } from "./terms.ts";

/** An action with more refers to the table of indicators. */
const MAX_ACTION_VALUES = 5;

/** The analysis as defanged Markdown, in its own language. It describes the reported message, if there is one. */
export function writeReport(analysis: EmlAnalysis): string {
  const { verdict, advice, lang } = analysis, words = PHRASES[lang];
  const described = reportedMessage(analysis), carriers = carriersOf(analysis), { signals } = described.verdict;
  const fields = [words.field, words.value];
  const others = [...carriers, described].flatMap(({ attached_messages: inner, reported }) =>
    inner.filter((_, index) => index !== reported?.index)
  );
  return [
    `# ${words.title}`,
    // It holds the sender's name.
    span(verdict.summary),
    `**${verdict.label}** (${verdict.score}/100) · **${CATEGORY_NAMES[verdict.category][lang]}**`,
    `## ${words.actions}`,
    listActions(analysis, words),
    `## ${words.reply}`,
    `> ${advice.reply}`,
    section({ title: words.analysis, head: fields, rows: requestRows(analysis, words) }, words),
    words.defanged,
    section({
      title: carriers.length ? words.reportedMessage : words.message,
      head: fields,
      rows: messageRows(described, words),
    }, words),
    `## ${words.verdict}`,
    signals.length ? table([words.signal, words.points, words.evidence], signals.map(signalRow)) : words.noSignal,
    ...optionalSection({
      title: words.carrier,
      head: [words.signal, words.points, words.evidence],
      rows: carriers.flatMap(({ verdict }) => verdict.signals).filter(speaksOfCarrier).map(signalRow),
    }, words),
    ...optionalSection({
      title: words.intents,
      head: [words.intent, words.confidence, words.source, words.evidence],
      rows: described.intents.map((found) => {
        return [
          INTENT_NAMES[found.intent][lang],
          found.confidence,
          SOURCE_NAMES[found.source][lang],
          quote(found.quote),
        ];
      }),
    }, words),
    `## ${words.indicators}`,
    listIndicators(analysis, words),
    ...contentSections(described, lang),
    ...otherMessagesSection(others, words),
    ...optionalSection({
      title: words.relatedCves,
      head: ["CVE", words.value, words.evidence],
      rows: analysis.related_cves.map(({ id, note, evidence }) => [id, note, evidence.map(quote).join(", ")]),
    }, words),
    routeSection(described, words),
  ].join("\n\n") + "\n";
}

/** The messages around the reported one, outermost first. */
function carriersOf(message: AnyMessage): AnyMessage[] {
  return message.reported ? [message, ...carriersOf(message.attached_messages[message.reported.index])] : [];
}

/** What counts against it, or was left unread. The points of `attached_message` are the reported message's. */
function speaksOfCarrier({ id, points }: Signal): boolean {
  return id === "content_not_inspected" || (points > 0 && id !== "attached_message");
}

function signalRow(signal: Signal): Listing["rows"][number] {
  return [labelOf(signal), signal.points, signal.evidence.map(quote).join(", ")];
}

function listActions({ advice, indicators }: EmlAnalysis, words: Phrases): string {
  const defanged = new Map(indicators.map((indicator) => [indicator.value, span(indicator.defanged)]));
  return advice.actions.map(({ label, values }, index) => {
    if (values.length > MAX_ACTION_VALUES) return `${index + 1}. ${label} (${words.listedBelow})`;
    return [`${index + 1}. ${label}`, ...values.map((value) => `    - ${defanged.get(value) ?? quote(value)}`)].join(
      "\n",
    );
  }).join("\n");
}

function requestRows(analysis: EmlAnalysis, words: Phrases): Listing["rows"] {
  const { id, created_at: time, file, lang } = analysis;
  return [
    [words.request, quote(id)],
    [words.analysedAt, time],
    [words.file, quote(file.name)],
    ["SHA-256", quote(file.sha256)],
    ...carriersOf(analysis).flatMap(({ reported, attached_messages: inner }) => {
      const { reporter, index } = reported!;
      return [
        ...reporter.name || reporter.address ? [[words.reporter, mailbox(reporter)]] : [],
        [words.origin, ORIGIN_NAMES[inner[index].origin][lang]],
      ];
    }),
  ];
}

/** All of them, and each whole: a block list cannot use part of a value. */
function listIndicators(analysis: EmlAnalysis, words: Phrases): string {
  // The reported message's own signal says more than that it was attached.
  const sources = [reportedMessage(analysis), analysis];
  const reasonFor = (value: string) =>
    sources.flatMap(({ indicators, verdict }) => {
      const id = indicators.find((indicator) => indicator.value === value)?.signal;
      return verdict.signals.filter((signal) => signal.id === id).map(labelOf);
    })[0] ?? "—";
  const rows = analysis.indicators.map(({ type, value, defanged }) => {
    return [INDICATOR_NAMES[type][analysis.lang], span(defanged), reasonFor(value)];
  });
  return rows.length ? table([words.type, words.value, words.signal], rows) : words.none;
}
