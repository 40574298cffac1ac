import { distance } from "fastest-levenshtein";
import type { Lang, Localized } from "../../lang.ts";
import { MAX_LISTED_FAULTS, MAX_QUOTED_LENGTH } from "./limits.ts";

export type Path = readonly PropertyKey[];

export interface PolicyFault {
  /** Such as `vips[0].addresses[1]`. Empty for the text as a whole. */
  path: string;
  line: number | null;
  message: Localized;
}

/** Its message has one fault a line. */
export class PolicyError extends Error {
  override readonly name = "PolicyError";
  readonly faults: PolicyFault[];

  /** Past `MAX_LISTED_FAULTS`, a last fault says that there are more. */
  constructor(faults: readonly PolicyFault[]) {
    const listed = faults.slice(0, MAX_LISTED_FAULTS).sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
    if (faults.length > listed.length) listed.push({ path: "", line: null, message: MORE_FAULTS });
    super(listed.map((fault) => describeFault(fault, "en")).join("\n"));
    this.faults = listed;
  }
}

const MORE_FAULTS: Localized = {
  en: `There are more faults than these ${MAX_LISTED_FAULTS}.`,
  fr: `Il y a d'autres erreurs que ces ${MAX_LISTED_FAULTS}.`,
};

export function describeFault({ path, line, message }: PolicyFault, lang: Lang): string {
  const place = [line && `${{ en: "line", fr: "ligne" }[lang]} ${line}`, path].filter(Boolean).join(", ");
  return place ? `${place}${{ en: ":", fr: " :" }[lang]} ${message[lang]}` : message[lang];
}

/** For a fault past which nothing can be read. */
export function refusal(message: Localized, line: number | null = null, path: Path = []): PolicyError {
  return new PolicyError([{ path: formatPath(path), line, message }]);
}

export function formatPath(path: Path): string {
  return path.map((step, at) => typeof step === "number" ? `[${step}]` : `${at ? "." : ""}${excerpt(String(step))}`)
    .join("");
}

/** Cut short, with whatever a terminal would obey or hide spelled out. */
export function excerpt(text: string, maxLength: number = MAX_QUOTED_LENGTH): string {
  return (text.length > maxLength ? `${text.slice(0, maxLength)}…` : text).replace(
    /[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu,
    (character) => `\\u${character.codePointAt(0)!.toString(16).padStart(4, "0")}`,
  );
}

export function quote(text: string): string {
  return `"${excerpt(text)}"`;
}

export function nearest(word: string, known: readonly string[]): string {
  const typed = word.slice(0, MAX_QUOTED_LENGTH).toLowerCase();
  // A name that is cut short or has a word added is nearer than its count of edits says.
  const gap = (name: string) => distance(typed, name) / (name.includes(typed) || typed.includes(name) ? 4 : 1);
  return known.reduce((best, name) => gap(name) < gap(best) ? name : best);
}
