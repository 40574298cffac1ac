import { domainToUnicode } from "node:url";
import { baseDomain } from "../../common/mod.ts";
import { foldText } from "../../language/mod.ts";
import { BAIT_WORDS, isGenericWord } from "./name_words.ts";

/** Shorter labels are one edit away from too many real names. */
const MIN_EDITED_LENGTH = 6;

export type Likeness =
  /** Letters of another script, or accents, that pass for the name. */
  | "homoglyph"
  /** ASCII that reads the same: `rn` for `m`, `1` for `l`. */
  | "confusable"
  | "misspelt"
  /** The name with a word such as `secure`. */
  | "combined"
  | "other_suffix";

/** A name that could be imitated. */
export interface Imitable {
  /** As evidence shows it. */
  name: string;
  label: string;
  /** Also an ordinary word, so only a close copy counts. */
  isCommonWord: boolean;
}

export interface Imitation<T extends Imitable = Imitable> {
  of: T;
  likeness: Likeness;
}

/** The part of a host that its owner chose: `shop` in `www.shop.co.uk`. */
export function labelOf(host: string): string {
  return baseDomain(host).split(".", 1)[0];
}

/** Equal for ASCII names that read the same at a glance. */
export function skeleton(name: string): string {
  return name.replace(/rn|nn|vv|[01i5]/g, (piece) => SAME_LOOK[piece]);
}

const SAME_LOOK: Record<string, string> = { rn: "m", nn: "m", vv: "w", 0: "o", 1: "l", i: "l", 5: "s" };

/** One letter added, dropped, changed, or swapped with its neighbour. */
export function isOneEdit(a: string, b: string): boolean {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const rest = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}

function isAddedWord(word: string): boolean {
  return BAIT_WORDS.has(word) || (isGenericWord(word) && word.length > 1);
}

export class Imitations<T extends Imitable> {
  /** An imitation keeps the first letter, which spares `cooking` beside `booking`. */
  #byInitial: Map<string, { target: T; label: string; outline: string }[]>;

  constructor(targets: readonly T[]) {
    const rows = targets.map((target) => {
      const label = target.label.replaceAll("-", "");
      return { target, label, outline: skeleton(label) };
    });
    this.#byInitial = Map.groupBy(rows, ({ outline }) => outline[0]);
  }

  /** Judges one label of a host that belongs to none of the targets. */
  find(written: string): Imitation<T> | null {
    if (!this.#byInitial.size) return null;
    const isForeign = written.startsWith("xn--");
    const unicode = isForeign ? domainToUnicode(written) : written;
    const parts = (isForeign ? foldText(unicode) : written).split("-").filter(Boolean).slice(0, 8);
    for (let start = 0; start < parts.length; start++) {
      for (let end = parts.length; end > start; end--) {
        const others = [...parts.slice(0, start), ...parts.slice(end)];
        const found = this.#compare(parts.slice(start, end).join(""), others);
        if (!found) continue;
        // An accent elsewhere in the label disguises nothing.
        if (isForeign && !unicode.includes(found.of.label)) return { ...found, likeness: "homoglyph" };
        const isRespelt = found.likeness === "other_suffix" && written !== found.of.label;
        return isRespelt ? { ...found, likeness: "misspelt" } : found;
      }
    }
    return null;
  }

  #compare(text: string, others: string[]): Imitation<T> | null {
    const outline = skeleton(text);
    const hasLureWord = others.some(isAddedWord);
    for (const { target: of, label, outline: wanted } of this.#byInitial.get(outline[0]) ?? []) {
      if (text === label) {
        if (!others.length) return { of, likeness: "other_suffix" };
        if (of.isCommonWord ? others.every(isAddedWord) : hasLureWord) return { of, likeness: "combined" };
      } else if (outline === wanted && label.length > 4) return { of, likeness: "confusable" };
      else if (of.isCommonWord) continue;
      else if (label.length >= MIN_EDITED_LENGTH && (!others.length || hasLureWord) && isOneEdit(text, label)) {
        return { of, likeness: "misspelt" };
      } else if (label.length > 4 && text.startsWith(label) && isAddedWord(text.slice(label.length))) {
        return { of, likeness: "combined" };
      }
    }
    return null;
  }
}

/** Whether a word mixes Latin letters with Cyrillic, Greek or Armenian ones. Units such as µm do not count. */
export function mixesScripts(word: string): boolean {
  return /\p{Script=Latin}.*\p{Script=Latin}/u.test(word) &&
    /(?![μΩΔπ])[\p{Script=Cyrillic}\p{Script=Greek}\p{Script=Armenian}\p{Script=Cherokee}]/u.test(word);
}
