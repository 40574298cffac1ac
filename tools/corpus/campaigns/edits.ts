/** What a sender or a gateway changes in the text of one copy. */
import type { Dice } from "./dice.ts";

export type Edit = (text: string, isHtml: boolean) => string;

const URL = /https?:\/\/[^\s<>"']+/g;
const GREETING =
  /(^\s*|>\s*)(?:Hello|Hi|Dear|Good morning|Bonjour|Chère?|Cher|Madame|Hallo|Sehr geehrte|Guten Tag|Hola|Estimad|Gentile|Car[oa]|Olá|Prezad|Beste|Geachte)[^\n<.]{0,40}(?=[\r\n<])/;
const BANNERS = [
  "CAUTION: This email originated from outside of the organization. Do not click links or open attachments unless you recognize the sender and know the content is safe.",
  "ATTENTION : expéditeur externe. Ne cliquez sur aucun lien si vous ne connaissez pas l'expéditeur.",
  // No cue knows this one, nor the second disclaimer.
  "Think before you act. This one was not written by a colleague of yours.",
];
const DISCLAIMERS = [
  "",
  "This message has been scanned for viruses and dangerous content, and is believed to be clean.",
  "Our filters looked at this mail on its way in. Tell the service desk about anything that seems odd to you.",
];

export function replaceWords(pairs: (string | null | undefined)[][]): Edit {
  return (text) =>
    pairs.reduce(
      (text, [old, fresh]) =>
        old ? text.replace(new RegExp(`(?<!\\p{L})${RegExp.escape(old)}(?!\\p{L})`, "gu"), fresh!) : text,
      text,
    );
}

function prepend(text: string, { line, isHtml }: { line: string; isHtml: boolean }): string {
  return isHtml ? text.replace(/^(?:[^]*?<body[^>]*>)?/i, `$&<p>${line}</p>`) : `${line}\n\n${text}`;
}

export function changeGreeting(name: string, dice: Dice): Edit {
  const line = dice.pick([
    `Hi ${name},`,
    `Dear ${name},`,
    `Good afternoon ${name}!`,
    "Dear valued customer,",
    `${name},`,
    `Bonjour ${name}`,
  ]);
  return (text, isHtml) => GREETING.test(text) ? text.replace(GREETING, `$1${line}`) : prepend(text, { line, isHtml });
}

/** Each link gets a token of its own, and loses any that it had at the end of its path. */
export function changeTokens(dice: Dice): Edit {
  const token = dice.letters(14, "abcdefXYZ0123456789");
  return (text) =>
    text.replace(URL, (url) => {
      const replaced = url.replace(/(\/|%2F)(?=[a-zA-Z]*\d|[a-z]*[A-Z])[a-zA-Z\d]{6,}(?=$|&|%26)/, `$1${token}`);
      return replaced !== url ? replaced : url.replace(/(?=#|[.,]?$)/, `${url.includes("?") ? "&" : "?"}r=${token}`);
    });
}

/** Every number of the prose, so references and deadlines too. Links, tags, entities and phone numbers stay. */
export function changeAmounts(dice: Dice): Edit {
  const shift = 1 + dice.below(8);
  return (text) =>
    text.replace(
      /<[^>]*>|https?:\/\/\S+|&#?\w+;|\d[\d ()-]{9,}|\b[a-zA-Z]\w*|(\d+)/g,
      (all, digits?: string) =>
        digits?.replace(/[1-9]/g, (digit) => String((Number(digit) - 1 + shift) % 9 + 1)) ?? all,
    );
}

/** A banner, perhaps a disclaimer, and rewritten links. */
export function passGateway(dice: Dice): Edit {
  const line = dice.pick(BANNERS), disclaimer = dice.pick(DISCLAIMERS), data = dice.letters(20);
  return (text, isHtml) => {
    const wrap = (url: string) =>
      `https://eur02.safelinks.protection.outlook.com/?url=${
        encodeURIComponent(url.replaceAll("&amp;", "&"))
      }&data=${data}`;
    const wrapped = text.replace(isHtml ? /(?<=href=")https?:[^"]+/g : URL, wrap);
    return prepend(wrapped, { line, isHtml }) + (isHtml ? `<p>${disclaimer}</p>` : `\n\n${disclaimer}`);
  };
}
