/** Orders versions by their parts, whatever scheme they follow. */

const MAX_VERSION_LENGTH = 100;

/** Parts as text whose plain order is the version order. */
export type Version = string & { readonly isVersion: unique symbol };

/** What each kind of part starts with, in rising order. So `2-rc1` < `2` < `2k` < `2.1` < `2.*`. */
const MARK = { before: "1", end: "2", after: "3", number: "4", any: "5" };
const ZERO = `${MARK.number}0`;

const STAGES = [["dev", "snapshot"], ["alpha"], ["beta"], ["milestone"], ["pre", "preview", "ea"], ["rc", "cr"]];
/** Only before a number: `1.0b2` is a beta, and `1.0.2b` a patch. */
const STAGE_LETTERS: Record<string, string> = { a: "alpha", b: "beta", m: "milestone" };
const SHORT_WORDS = new Map(
  Object.entries({ cumulativeupdate: "cu", servicepack: "sp", patch: "p", update: "u", hotfix: "hf" }),
);
const RELEASE_WORD = /^(?:final|ga|release|stable|lts)$/;
const COMMIT = /^(?=(?:\d*[a-f]){2})[\da-f]{7,}$|^[\da-f]{32,}$/;
const PLAIN = /^[\w .()*~:/-]+$/;

/** Null for text that has no place in an order: a commit, a range, or words alone. */
export function parseVersion(text: string): Version | null {
  if (text.length > MAX_VERSION_LENGTH) return null;
  // What follows a plus sign names a build, which has no rank (SemVer §10).
  const bare = text.trim().toLowerCase().replace(/^v(?:ersion)?[ .]?(?=\d)/, "").replace(/\+[\w.+~-]+$/, "");
  if (!/\d/.test(bare) || !PLAIN.test(bare) || COMMIT.test(bare)) return null;
  const tokens = bare.replace(/(?<=\.)x\b/g, "*").match(/\d+|\*|[a-z]+(?:[ _][a-z]+)*/g)!;
  const parts: string[] = [];
  for (const part of [...tokens.map((token, at) => partOf(token, tokens[at + 1])).filter(Boolean), MARK.end]) {
    // Zeros that end a run of numbers say nothing: `1.0` is `1.0.0`.
    if (part < MARK.number) { while (parts.at(-1) === ZERO) parts.pop(); }
    parts.push(part);
  }
  return parts.join("") as Version;
}

function partOf(token: string, next = ""): string {
  if (token === "*") return MARK.any;
  if (/^\d/.test(token)) {
    const digits = token.replace(/^0+/, "");
    // A longer number is a larger one.
    return MARK.number + String.fromCharCode(0x30 + digits.length) + digits;
  }
  const word = token.replace(/[ _]/g, ""),
    name = (word.length === 1 && /^\d/.test(next) && STAGE_LETTERS[word]) || word;
  if (RELEASE_WORD.test(word)) return "";
  const stage = STAGES.findIndex((names) => names.includes(name));
  return stage >= 0 ? MARK.before + stage : `${MARK.after}${SHORT_WORDS.get(word) ?? word}!`;
}

/** Null when either cannot be ordered. */
export function compareVersions(a: string, b: string): number | null {
  const [first, second] = [parseVersion(a), parseVersion(b)];
  if (!first || !second) return null;
  return first < second ? -1 : first > second ? 1 : 0;
}
