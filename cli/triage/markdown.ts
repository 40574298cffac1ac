/** Campaigns for a ticket. Whatever a message or a file's name gave stands in a code span. */
import { type Campaign, defangEmail, INDICATOR_NAMES, quote, span, table } from "../../analysis/contract.ts";
import type { Lang } from "../../lang.ts";
import { printable } from "../terminal.ts";
import { type Findings, firstOf, fold, headingOf, linksLast, overviewOf, periodOf, sizeOf, WORDS } from "./findings.ts";

/** Of each list of a campaign. */
const MAX_LISTED = 50;

export function* toMarkdown(findings: Findings): Generator<string> {
  for (const line of linesOf(findings)) yield `${printable(line)}\n`;
}

function* linesOf(findings: Findings): Generator<string> {
  const { lang, unreadable } = findings, words = WORDS[lang], { open, low, lowShown } = fold(findings.campaigns);
  yield* [`# ${words.title}`, "", overviewOf(findings)];
  for (const campaign of open) yield* describe(campaign, lang);
  if (low.length > 0) {
    const rows = lowShown.map(({ count, subject, reporters, files }) => {
      return [count, quote(subject), listOf(reporters, { lang }), listOf(files, { lang, max: 1 })];
    });
    yield* ["", `## ${words.levels.low} · ${sizeOf(low, lang)}`, ""];
    yield* table(["Messages", words.subject, words.reporters, words.files], rows).split("\n");
    if (low.length > lowShown.length) yield* ["", `… ${words.more(low.length - lowShown.length)}. ${words.seeAll}`];
  }
  if (unreadable.length > 0) yield* ["", `## ${words.notRead}`, ""];
  for (const { file, reason } of unreadable) yield `- ${span(file)} ${span(reason)}`;
}

function describe(campaign: Campaign, lang: Lang): string[] {
  const words = WORDS[lang], colon = lang === "fr" ? " :" : ":";
  const facts = [
    [words.subject, quote(campaign.subject)],
    [words.seen, periodOf(campaign)],
    [words.senders, listOf(campaign.senders, { lang, show: (address) => span(defangEmail(address)) })],
    [words.recipients, listOf(campaign.recipients, { lang })],
    [words.reporters, listOf(campaign.reporters, { lang })],
    [words.files, listOf(campaign.files, { lang })],
    [words.id, span(campaign.id)],
  ];
  const indicators = firstOf(linksLast(campaign), {
    max: MAX_LISTED,
    lang,
    show: ({ type, defanged }) => `${INDICATOR_NAMES[type][lang]}${colon} ${span(defanged)}`,
  });
  return [
    "",
    `## ${headingOf(campaign, lang)}`,
    "",
    ...facts.filter(([, value]) => value).map(([label, value]) => `- **${label}**${colon} ${value}`),
    ...indicators.length > 0 ? ["", `### ${words.block}`, "", ...indicators.map((item) => `- ${item}`)] : [],
  ];
}

function listOf(
  items: readonly string[],
  { lang, max = MAX_LISTED, show = span }: { lang: Lang; max?: number; show?: (item: string) => string },
): string {
  return firstOf(items, { max, lang, show }).join(", ");
}
