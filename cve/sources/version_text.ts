/** Versions as assigners type them: alone, or in a phrase such as `>= 1.0, < 1.4` or `prior to 2.0`. */
import { parseVersion } from "../match/versions.ts";
import { span, type VersionRange } from "../record/affected.ts";

export const MAX_VERSION_CHARS = 100;
export const MAX_PHRASE_CHARS = 400;

const VERSION =
  /^(?:v(?:er(?:sion)?)?\.? ?)?(\d[\w.+~:()-]*(?: (?:sp|p|u|r|rc|beta|alpha|update|patch|build|hotfix) ?\d+)?)$/i;
const DOTTED = /^\d+(?:\.\d+)*$/;
const COMMIT = /^(?=\d*[a-f])[\da-f]{7,64}$|^\d{32,}$/i;
const SERIES = /^v?((?:\d{1,9}\.)*\d{1,9})(?:\.[x*])+$/i;
const FILLER = /\b(?:all|any|versions?|releases?|firmware)\b:?/g;

const V = String.raw`(v?\d[\w.+~:()*-]*)`;
const BELOW = "<|before|prior to|earlier than|older than|lower than|less than|below";
const UP_TO = "<=|=<|≤|through|thru|up to and including|up to|to|-|–";
const FROM = ">=|≥|from|since|starting from|starting with";
/** Groups: the lower sign and end, then the upper sign, exclusive or not, and end. */
const SPAN = new RegExp(
  `^(?:(?:(?:${FROM})|(>|after))? ?${V}(?:,? (?:and |but )?|,|(?=<)|$))?(?:(?:(?:${UP_TO})|(${BELOW})) ?${V})?$`,
);
const AND_EARLIER = new RegExp(`^${V},? \\(?(?:and|or|&) (?:earlier|prior|before|below|lower|older|previous)\\)?$`);
const AND_LATER = new RegExp(`^${V},? \\(?(?:and|or|&) (?:later|above|after|higher|newer|up)\\)?$`);
/** A comma parts two statements, unless it stands within one. */
const SEPARATOR =
  /;|\|\||,(?! ?(?:<|and (?:earlier|prior|later)))|(?<!(?:>=?) ?[\w.+-]+ ?),(?= ?<)| (?:and|or) (?=v?\d)/;
const DASHED_SPAN = /^(\d+(?:\.\d+)+)-(\d+(?:\.\d+)+)$/;

/** The version that a text is, or "" when it is anything else. */
export function readVersion(text: string): string {
  if (text.length > MAX_VERSION_CHARS || isCommit(text) || SERIES.test(text)) return "";
  if (DOTTED.test(text)) return text;
  const version = VERSION.exec(text)?.[1].replace(/\.$/, "");
  return version && parseVersion(version) ? version : "";
}

export function isCommit(text: string): boolean {
  return COMMIT.test(text);
}

/** `5.10.*` and `5.10.x` run from 5.10 to just before 5.11. */
export function readSeries(text: string): VersionRange | null {
  const from = SERIES.exec(text)?.[1];
  return from ? span({ from, fromInclusive: true, to: from.replace(/\d+$/, (last) => `${Number(last) + 1}`) }) : null;
}

/** Null unless all of the text is understood: half of a sentence can say the opposite of the whole. */
export function readPhrase(text: string, productName = ""): VersionRange[] | null {
  const dashed = DASHED_SPAN.exec(text);
  // With ends of unlike shapes, as in 2.4.6-97.1, it is a package's revision.
  if (
    dashed && dashed[1].split(".").length === dashed[2].split(".").length && parseInt(dashed[1]) <= parseInt(dashed[2])
  ) {
    return [span({ from: dashed[1], fromInclusive: true, to: dashed[2], toInclusive: true })];
  }
  const version = readVersion(text);
  if (version) return [{ version }];
  if (text.length >= MAX_PHRASE_CHARS) return null;
  const words = productName ? text.toLowerCase().replaceAll(`${productName.toLowerCase()} `, "") : text.toLowerCase();
  const statements = words.replace(FILLER, "").replace(/ +/g, " ").replace(/\.$/, "").split(SEPARATOR);
  const ranges = statements.map((part) => part.trim()).filter(Boolean).map(readStatement);
  if (!ranges.length || !ranges.every((range) => range !== null)) return null;
  // In "before 2.4, 3.1" the last may be a second limit.
  return ranges.some(({ version }, index) => version && ranges[index - 1]?.toInclusive === false) ? null : ranges;
}

function readStatement(text: string): VersionRange | null {
  const bare = text.replace(/^==? ?/, ""), version = readVersion(bare);
  if (version) return { version };
  if (SERIES.test(bare)) return readSeries(bare);
  const match = SPAN.exec(text.replace(AND_EARLIER, "<= $1").replace(AND_LATER, ">= $1"));
  if (!match) return null;
  const [, after, lower = "", below, upper = ""] = match;
  const from = readSeries(lower)?.from ?? readVersion(lower), series = readSeries(upper);
  const to = (below ? series?.from : series?.to) ?? readVersion(upper);
  if ((lower && !from) || (upper && !to) || !(from || to)) return null;
  return span({ from, fromInclusive: !after, to, toInclusive: !below && !series });
}
