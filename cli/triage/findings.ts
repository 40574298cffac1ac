/** What a triage found, and the wording that the terminal and Markdown share. */
import { type Campaign, CATEGORY_NAMES, type Level } from "../../analysis/contract.ts";
import type { Lang } from "../../lang.ts";
import type { Unreadable } from "../batch.ts";

export interface Findings {
  /** Worst first. */
  campaigns: readonly Campaign[];
  unreadable: readonly Unreadable[];
  lang: Lang;
}

/** How many low campaigns get a line. */
const MAX_LOW_SHOWN = 10;

const ENGLISH = {
  levels: { critical: "Critical", high: "High", moderate: "Moderate", low: "Low" } satisfies Record<Level, string>,
  messages: (count: number) => `${count} ${count === 1 ? "message" : "messages"}`,
  campaigns: (count: number) => `${count} ${count === 1 ? "campaign" : "campaigns"}`,
  in: "in",
  aboveLow: (count: number) => `${count || "none"} above low`,
  unreadable: (count: number) => `${count} unreadable`,
  more: (count: number) => `and ${count} more`,
  seeAll: "--json and --csv list everything.",
  noSubject: "(no subject)",
  subject: "Subject",
  seen: "Seen",
  senders: "From",
  recipients: "Received by",
  reporters: "Reported by",
  block: "To block",
  files: "Files",
  id: "Id",
  title: "Triage",
  notRead: "Not read",
};

export const WORDS: Record<Lang, typeof ENGLISH> = {
  en: ENGLISH,
  fr: {
    levels: { critical: "Critique", high: "Élevé", moderate: "Modéré", low: "Faible" },
    messages: (count) => `${count} ${count < 2 ? "message" : "messages"}`,
    campaigns: (count) => `${count} ${count < 2 ? "campagne" : "campagnes"}`,
    in: "en",
    aboveLow: (count) => `${count || "aucune"} au-dessus du niveau faible`,
    unreadable: (count) => `${count} ${count < 2 ? "illisible" : "illisibles"}`,
    more: (count) => `et ${count} de plus`,
    seeAll: "--json et --csv donnent tout.",
    noSubject: "(sans objet)",
    subject: "Objet",
    seen: "Vu",
    senders: "De",
    recipients: "Reçu par",
    reporters: "Signalé par",
    block: "À bloquer",
    files: "Fichiers",
    id: "Identifiant",
    title: "Tri",
    notRead: "Non lus",
  },
};

/** Among the low campaigns, those that someone reported come first: that person is waiting for an answer. */
export function fold(campaigns: readonly Campaign[]): Record<"open" | "low" | "lowShown", Campaign[]> {
  const low = campaigns.filter(({ level }) => level === "low");
  const isReported = ({ reporters }: Campaign) => Number(reporters.length > 0);
  return {
    open: campaigns.filter(({ level }) => level !== "low"),
    low,
    lowShown: low.toSorted((a, b) => isReported(b) - isReported(a)).slice(0, MAX_LOW_SHOWN),
  };
}

export function sizeOf(campaigns: readonly Campaign[], lang: Lang): string {
  const words = WORDS[lang], total = campaigns.reduce((sum, { count }) => sum + count, 0);
  return `${words.messages(total)} ${words.in} ${words.campaigns(campaigns.length)}`;
}

export function overviewOf({ campaigns, unreadable, lang }: Findings): string {
  const words = WORDS[lang], open = campaigns.filter(({ level }) => level !== "low");
  const parts = [sizeOf(campaigns, lang), words.aboveLow(open.length)];
  if (unreadable.length > 0) parts.push(words.unreadable(unreadable.length));
  return `${parts.join(", ")}.`;
}

export function headingOf({ level, score, category, count }: Campaign, lang: Lang): string {
  const words = WORDS[lang];
  return `${words.levels[level]} (${score}/100) · ${CATEGORY_NAMES[category][lang]} · ${words.messages(count)}`;
}

/** To the minute. Empty when no message has a date. */
export function periodOf({ first_seen: first, last_seen: last }: Campaign): string {
  if (!first || !last) return "";
  const minutes = [first, last].map((time) => time.replace(/T(\d\d:\d\d).*/, " $1"));
  return `${[...new Set(minutes)].join(" – ")} UTC`;
}

/** The first items as `show` words them, then how many are left. */
export function firstOf<T>(
  items: readonly T[],
  { max, lang, show }: { max: number; lang: Lang; show: (item: T) => string },
): string[] {
  const shown = items.slice(0, max).map((item) => show(item));
  return items.length > max ? [...shown, WORDS[lang].more(items.length - max)] : shown;
}

/** A link is often made for one recipient, so a long list of them must not push the rest out of sight. */
export function linksLast({ indicators }: Campaign): Campaign["indicators"] {
  return indicators.toSorted((a, b) => Number(a.type === "url") - Number(b.type === "url"));
}
