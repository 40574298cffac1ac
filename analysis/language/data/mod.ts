import { foldText } from "../fold.ts";
import { DE } from "./de.ts";
import { EN } from "./en.ts";
import { ES } from "./es.ts";
import { FR } from "./fr.ts";
import { IT } from "./it.ts";
import type { Language } from "./language.ts";
import { NL } from "./nl.ts";
import { PT } from "./pt.ts";

const LANGUAGES: readonly Language[] = [EN, FR, DE, ES, IT, PT, NL];

export function inEachLanguage(field: keyof Language): string[][] {
  return LANGUAGES.map((language) => language[field].trim().split(/\s*[,\n]\s*/));
}

export function inAllLanguages(...fields: (keyof Language)[]): string[] {
  return [...new Set(fields.flatMap(inEachLanguage).flat())];
}

/** The source of a pattern that matches any of these. */
export function anyOf(words: readonly string[]): string {
  return `(?:${words.map(RegExp.escape).join("|")})`;
}

const MAX_FOOTER_TEXT = 60;
const FOOTER = new RegExp(`\\b${anyOf(inAllLanguages("footer"))}`);

/** Whether a link's text is that of a footer, such as "Unsubscribe". */
export function isFooterText(text: string): boolean {
  return text.length < MAX_FOOTER_TEXT && FOOTER.test(foldText(text));
}
