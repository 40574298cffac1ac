const PHONE = /(?<![\w/=.-])[+(]{0,2}\d(?:[ \xa0.()\u2010-\u2015-]{0,3}[\dO]){8,14}(?![\w/])/g;
const PHONE_SHAPE = /^\+|^0\d|^(?:1\D{0,3})?\(?[2-9]\d\d\D{1,3}\d{3}\D{1,3}\d{4}$|^1?8\d{9}$/;
const DATE = /^\d\d[.-]\d\d[.-]\d{4}\b(?![.-])/;
const PASSWORD =
  /\b(?:password|passcode|pwd|pass|mot de passe|mdp|passwort|contraseña)\b(?:[^\n:=.]{0,40}?(?:\s(?:is|est)\b\s?:?|[:=])\s{0,3}|\s(?=\S{0,20}\d))["'«“]?\s?([^\s"'»”]{3,40})/i;
const ARCHIVE = /\b(?:attach|archiv|zip|rar\b|7z|pdf|files?\b|document|fichier|jointe?\b|extract|unzip)/i;
const ARCHIVE_REACH = 300;

/** Each phone number by the offset of its first digit. A letter O may stand for a zero, to slip past filters. */
export function findPhoneNumbers(text: string): Map<number, string> {
  const numbers = new Map<number, string>();
  for (const { 0: written, index } of text.matchAll(PHONE)) {
    const number = written.replaceAll("O", "0");
    if (PHONE_SHAPE.test(number) && !DATE.test(number)) numbers.set(index + number.search(/\d/), number);
  }
  return numbers;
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
