/** What is known by its shape, and needs no model. */
import { anyOf, inAllLanguages } from "./data/mod.ts";

const MAX_FOUND = 8;

const PHONE = /(?<![\w/=.-])[+(]{0,2}\d(?:[ \xa0.()\u2010-\u2015-]{0,3}[\dO]){8,14}(?![\w/])/g;
/** International, with a trunk zero, North American, or Iberian and Italian in groups. */
const PHONE_SHAPE =
  /^\+|^\(?0\d|^(?:1\D{0,3})?\(?[2-9]\d\d\D{1,3}\d{3}\D{1,3}\d{4}$|^1?8\d{9}$|^[2-9]\d\d?(?: \d{2,4}){2,3}$|^\(\d\d\) /;
const DATE = /^\d\d[.-]\d\d[.-]\d{4}\b(?![.-])/;
const IBAN = /\b[A-Z]{2}\d\d(?:[ \xa0]?[A-Z\d]{4}){2,7}(?:[ \xa0]?[A-Z\d]{1,3})?\b/g;
const PASSWORD = new RegExp(
  `\\b${anyOf(inAllLanguages("password"))}\\b(?:[^\\n:=.]{0,40}?(?:\\s${
    anyOf(inAllLanguages("is"))
  }(?=[\\s:])\\s?:?|[:=])` +
    `\\s{0,3}|\\s(?=\\S{0,20}\\d))["'«“]?\\s?([^\\s"'»”]{3,40})`,
  "i",
);
const ARCHIVE = new RegExp(`\\b(?:zip|rar\\b|7z|pdf|${anyOf(inAllLanguages("file"))})`, "i");
const ARCHIVE_REACH = 300;

function distinctMatches(text: string, pattern: RegExp, read: (written: string) => string | false): string[] {
  const found = new Set<string>();
  for (const [written] of text.matchAll(pattern)) {
    const value = read(written);
    if (value && found.add(value).size === MAX_FOUND) break;
  }
  return [...found];
}

/** A letter O may stand for a zero, to slip past filters. */
export function findPhoneNumbers(text: string): string[] {
  return distinctMatches(text.replace(IBAN, ""), PHONE, (written) => {
    const number = written.replaceAll("O", "0");
    return PHONE_SHAPE.test(number) && !DATE.test(number) && number;
  });
}

/** Without spaces, and only with the right check digits (ISO 13616). */
export function findIbans(text: string): string[] {
  return distinctMatches(text, IBAN, (written) => {
    const iban = written.replace(/\s/g, "");
    const digits = [...iban.slice(4), ...iban.slice(0, 4)].map((character) => parseInt(character, 36)).join("");
    return iban.length >= 15 && BigInt(digits) % 97n === 1n && iban;
  });
}

export function findArchivePassword(text: string): string | null {
  const match = PASSWORD.exec(text);
  if (!match || !ARCHIVE.test(text.slice(Math.max(0, match.index - ARCHIVE_REACH), match.index + ARCHIVE_REACH))) {
    return null;
  }
  const password = match[1].replace(/[.,;)]$/, "");
  // "The password is sent separately" gives none.
  const isProse = /^\p{Ll}+$/u.test(password) && !/[:="«“]/.test(match[0]) && password === match[1];
  return isProse || password.startsWith("http") ? null : password;
}
