/** What a message says: every part that a reader can see goes to the one reader. */
import { type Budget, defangText, type Limit } from "../common/mod.ts";
import type { ListedIntent } from "../schema.ts";
import { anyOf, inAllLanguages } from "./data/mod.ts";
import { splitHistory } from "./history.ts";
import { INTENTS } from "../vocabulary.ts";
import type { IntentModel } from "./model.ts";
import { Reader, type Readings } from "./reader.ts";

const BODY_TEXT: Limit = {
  amount: 4_000_000,
  honest: 4_000_000,
  name: { en: "4 million characters of text read", fr: "4 millions de caractères de texte lus" },
};

function subjectMark(marks: string[]): RegExp {
  return new RegExp(`^\\s{0,9}(?:\\[[^\\]]{0,40}\\]\\s{0,9})?${anyOf(marks)}\\s?(?:\\[\\d+\\])?:`, "i");
}
const REPLY_SUBJECT = subjectMark(inAllLanguages("reply"));
const FORWARD_SUBJECT = subjectMark(inAllLanguages("forward"));

export interface BodyText {
  subject: string;
  /** The visible text of the HTML parts, and the plain parts. */
  html: string;
  plain: string;
}

export interface Wording {
  readings: Readings;
  /** The sender's own words in the part that a mail program shows, without the history that they quote. */
  own: string;
  /** That history. */
  quoted: string;
  /** Everything that was read. */
  all: string;
  /** The authors that the quoted history names, in lower case. */
  quotedFrom: string[];
  hasQuotedHeaders: boolean;
  isReplySubject: boolean;
  isForwardSubject: boolean;
  isInOtherLanguage: boolean;
}

/** Cuts the text to the budget. It comes before the attachments, so that they cannot spend its share. */
export function takeBodyText({ subject, html, plain }: BodyText, budget: Budget): BodyText {
  const take = (text: string) => text.slice(0, budget.takeUpTo(BODY_TEXT, text.length));
  return { subject: take(subject), html: take(html), plain: take(plain) };
}

export function readWording(
  { subject, html, plain }: BodyText,
  { documents, model }: { documents: string[]; model: IntentModel },
): Wording {
  const reader = new Reader(model);
  const [ofHtml, ofPlain] = [html, plain].map(splitHistory), shown = html.trim() ? ofHtml : ofPlain;
  reader.read({ text: ofHtml.own, source: "body", isWrapped: false });
  reader.read({ text: subject, source: "subject", isWrapped: false });
  reader.read({ text: ofHtml.quoted, source: "quoted", isWrapped: false });
  reader.read({ text: ofPlain.own, source: "body", isWrapped: true });
  reader.read({ text: ofPlain.quoted, source: "quoted", isWrapped: true });
  for (const text of documents) reader.read({ text, source: "attachment", isWrapped: true });
  return {
    readings: reader.readings,
    own: shown.own,
    quoted: shown.quoted,
    all: [subject, html, plain, ...documents].reduce((all, text) => `${all}\n${text}`),
    quotedFrom: shown.quotedFrom,
    hasQuotedHeaders: shown.hasQuotedHeaders,
    isReplySubject: REPLY_SUBJECT.test(subject),
    isForwardSubject: FORWARD_SUBJECT.test(subject),
    isInOtherLanguage: reader.isInOtherLanguage,
  };
}

export function listIntents({ readings }: Wording): ListedIntent[] {
  return INTENTS.filter((intent) => readings[intent]).map((intent) => {
    const { confidence, quote, source } = readings[intent]!;
    return { intent, confidence: Math.round(confidence * 100) / 100, quote: defangText(quote).toWellFormed(), source };
  }).sort((a, b) => b.confidence - a.confidence);
}
