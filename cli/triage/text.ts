/** Campaigns for a terminal. */
import { type Campaign, defangEmail, defangText, type Level } from "../../analysis/contract.ts";
import type { Lang } from "../../lang.ts";
import { type Line, renderLine, type Tone } from "../terminal.ts";
import { type Findings, firstOf, fold, headingOf, linksLast, overviewOf, periodOf, sizeOf, WORDS } from "./findings.ts";

const MAX_ADDRESSES = 8;
const MAX_INDICATORS = 12;
const MAX_FILES = 3;
const LABEL_WIDTH = 13;
const LINE_WIDTH = 100;
const TONES: Record<Level, Tone> = { critical: "red", high: "red", moderate: "yellow", low: "green" };

export function* toText(findings: Findings): Generator<string> {
  const hasColour = !Deno.noColor && Deno.stdout.isTerminal();
  for (const line of linesOf(findings)) yield `${renderLine(line, { hasColour })}\n`;
}

function* linesOf(findings: Findings): Generator<Line> {
  const { lang } = findings, words = WORDS[lang], { open, low, lowShown } = fold(findings.campaigns);
  yield { text: overviewOf(findings), tone: "bold" };
  for (const campaign of open) yield* describe(campaign, lang);
  if (low.length === 0) return;
  yield* ["", { text: `${words.levels.low} · ${sizeOf(low, lang)}`, tone: TONES.low }];
  for (const campaign of lowShown) {
    const reporters = firstOf(campaign.reporters, { max: 2, lang, show: String }).join(", ");
    const note = reporters ? `${words.reporters} ${reporters}` : campaign.files[0];
    yield `  ${String(campaign.count).padStart(4)} × ${subjectOf(campaign, lang)}  (${note})`;
  }
  if (low.length > lowShown.length) yield `  ${words.more(low.length - lowShown.length)}. ${words.seeAll}`;
}

function describe(campaign: Campaign, lang: Lang): Line[] {
  const words = WORDS[lang];
  const addresses = (list: string[], show: (address: string) => string = String) =>
    wrap(firstOf(list, { max: MAX_ADDRESSES, lang, show }));
  const indicators = firstOf(linksLast(campaign), {
    max: MAX_INDICATORS,
    lang,
    show: ({ type, defanged }) => `${type.padEnd(8)}${defanged}`,
  });
  return [
    "",
    { text: headingOf(campaign, lang), tone: TONES[campaign.level] },
    ...field(words.subject, [subjectOf(campaign, lang)]),
    ...field(words.seen, [periodOf(campaign)].filter(Boolean)),
    ...field(words.senders, addresses(campaign.senders, defangEmail)),
    ...field(words.recipients, addresses(campaign.recipients)),
    ...field(words.reporters, addresses(campaign.reporters)),
    ...field(words.block, indicators),
    ...field(words.files, wrap(firstOf(campaign.files, { max: MAX_FILES, lang, show: String }))),
    ...field(words.id, [campaign.id]),
  ];
}

function subjectOf({ subject }: Campaign, lang: Lang): string {
  return defangText(subject) || WORDS[lang].noSubject;
}

function field(label: string, lines: string[]): string[] {
  return lines.map((line, index) => `  ${(index === 0 ? label : "").padEnd(LABEL_WIDTH)}${line}`);
}

/** Joins items with commas, and breaks lines between them. */
function wrap(items: string[]): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const last = lines.pop();
    if (last === undefined) lines.push(item);
    else if (LABEL_WIDTH + last.length + item.length < LINE_WIDTH) lines.push(`${last}, ${item}`);
    else lines.push(`${last},`, item);
  }
  return lines;
}
