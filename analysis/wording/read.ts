import { collapseSpace } from "../common/text.ts";
import { findArchivePassword, findPhoneNumbers } from "./details.ts";
import { FAMILIES } from "./families.ts";
import { splitHistory } from "./history.ts";
import { compilePattern, findPattern } from "./patterns.ts";
import { startsTerm, type Tags, tagWords } from "./tagging.ts";
import { conceptId, LEXICON } from "./terms.ts";
import type { LureFamily, Wording } from "./types.ts";
import { findWallets } from "./wallets.ts";
import { splitWords, type Words } from "./words.ts";

/** Characters read from each end of a longer body. */
const MAX_END_LENGTH = 16_000;
const MAX_SUBJECT_LENGTH = 1000;
const MAX_QUOTATIONS = 8;
const MIN_SALTED_LENGTH = 4;
const PADDING = /[\s\p{Default_Ignorable_Code_Point}\u2800]{4,4096}/gu;
const URL_TAIL = /(https?:\/\/[^\s/]{1,255}\/(?:devicelogin)?)[^\s>]{0,4096}/g;
const REPLY_SUBJECT = /^\s*(?:\[[^\]]{0,40}\]\s*)?(?:re|aw|rép|sv|antw)\s?(?:\[\d+\])?:/i;
const FORWARD_SUBJECT = /^\s*(?:\[[^\]]{0,40}\]\s*)?(?:fwd?|tr|wg|rv)\s?:/i;

const [PHONE, PRESSURE] = ["phone", "pressure"].map(conceptId);
const PATTERNS = Object.entries(FAMILIES).map(([family, sources]) => ({
  family: family as LureFamily,
  patterns: sources.split(",").map(compilePattern),
}));

function shrinkPadding(run: string): string {
  if (run.includes("\n")) return "\n";
  return /[^\S\ufeff]/.test(run) ? " " : run[0] === "\udb40" ? run.slice(0, 2) : run[0];
}

function bound(text: string, endLength: number): string {
  let rest = text;
  // Each pass shrinks a run of padding a thousandfold, so that padding cannot push the words out of reach.
  for (let pass = 0; pass < 2 && rest.length > 2 * endLength; pass++) rest = rest.replace(PADDING, shrinkPadding);
  return rest.length > 2 * endLength ? `${rest.slice(0, endLength)}\n${rest.slice(-endLength)}` : rest;
}

function quote(text: string, { words, at }: { words: Words; at: number }): string {
  let first = at;
  let last = at;
  const isInSentence = (index: number) => words.sentences[index] === words.sentences[at];
  while (isInSentence(first - 1) && words.starts[at] - words.starts[first - 1] <= 70) first--;
  while (isInSentence(last + 1) && words.ends[last + 1] - words.starts[first] <= 150) last++;
  return collapseSpace(text.slice(words.starts[first], Math.min(words.ends[last], words.starts[first] + 200)));
}

function distinctPressure(words: Words, tags: Tags): number[] {
  const places = new Map<number, number>();
  let previous = -Infinity;
  for (const at of tags[PRESSURE] ?? []) {
    if (at - previous > 1 && !places.has(words.ids[at])) places.set(words.ids[at], at);
    previous = at;
  }
  return [...places.values()].slice(0, MAX_QUOTATIONS);
}

/** What the subject and the visible text ask of the reader, with quotations as evidence. */
export function readWording({ subject, body }: { subject: string; body: string }): Wording {
  const history = splitHistory(bound(body, MAX_END_LENGTH));
  const title = bound(subject, MAX_SUBJECT_LENGTH);
  // The path of a link is not prose.
  const text = `${title}\n\n${history.own}`.replace(URL_TAIL, "$1");
  const words = splitWords(text);
  const tags = tagWords(words);
  const phones = findPhoneNumbers(text);
  tags[PHONE] = tags[PHONE]?.filter((at) => phones.has(words.starts[at]));
  const lures: Wording["lures"] = {};
  for (const { family, patterns } of PATTERNS) {
    for (const pattern of patterns) {
      const at = findPattern(pattern, { tags, sentences: words.sentences });
      if (at === undefined) continue;
      lures[family] = quote(text, { words, at });
      break;
    }
  }
  const salted = words.disguised.map((at) => words.ids[at]).filter(startsTerm).map((id) => LEXICON.words[id])
    .filter((word) => word.length >= MIN_SALTED_LENGTH);
  return {
    ...history,
    lures,
    urgency: distinctPressure(words, tags).map((at) => quote(text, { words, at })),
    isReplySubject: REPLY_SUBJECT.test(title),
    isForwardSubject: FORWARD_SUBJECT.test(title),
    phoneNumbers: [...new Set(phones.values())].slice(0, MAX_QUOTATIONS),
    wallets: findWallets(text),
    archivePassword: findArchivePassword(text),
    saltedWords: [...new Set(salted)].slice(0, MAX_QUOTATIONS),
  };
}
