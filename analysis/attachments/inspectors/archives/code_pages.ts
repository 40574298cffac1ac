/**
 * A ZIP name that is not UTF-8 is in the code page of the computer that wrote it, which the archive does not record.
 * Each reading is priced by how unusual its characters are, roughly in bits, and the cheapest wins.
 */
import { Buffer } from "node:buffer";
import { byteString } from "../../../bytes/mod.ts";

type Decode = (name: Uint8Array) => string;
/** The first sticky pattern that matches gives the price of what it matched. */
type Prices = readonly (readonly [RegExp, number])[];

const CP437 = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
  "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
const SAMPLE_BYTES = 256, SPACE = Buffer.from(" "), UNLIKELY = 20;

const ASCII: Prices = [[/[\w ./\\()-]/y, 5], [/[!-~]/y, 11]];
const LATIN: Prices = [
  ...ASCII,
  // Accents seldom come in a row, nor capitals inside a word.
  [/(?<=[À-ÿ])[À-ÿ]|(?<=[a-z])[À-Þ]/y, 12],
  [/[éèàçüöäßñáíóúå]/y, 6],
  [/[À-ÖØ-öø-ÿ°ºª]/y, 9],
];
const CYRILLIC: Prices = [
  ...ASCII,
  // A word keeps to one alphabet and one case, and neither starts with a sign nor goes on without vowels.
  [/(?<=[A-Za-z])[А-я]|[А-я](?=[A-Za-z])|(?<=[а-я])[А-Я]|(?<=[А-Я]{2})[а-я]/y, 14],
  [/(?<![б-джзк-нп-тф-щ])[ъыь]|(?<![а-я])[а-я](?![а-я])/iy, 12],
  [/[оеаинтсрвлкмдп]/y, 4.5],
  [/[а-яёіїєОЕАИНТСРВЛКМДП]/y, 6],
  [/[А-ЯЁІЇЄ№]/y, 7.5],
];
/** An accented letter and its neighbour also make a two-byte character, but in the midst of a Latin word. */
const DOUBLE_BYTE: Prices = [...ASCII, [
  /[\x81-\x9f\xe0-\xfe][^](?=[a-z])|(?<=(?:^|[ -~])[A-Za-z])[\x81-\x9f][A-Za-z]/y,
  19,
]];
// These two are priced on their bytes, where the standards put the common characters first.
const SHIFT_JIS: Prices = [
  ...DOUBLE_BYTE,
  [/\x82[\x9f-\xf1]|\x83[\x40-\x96]|\x81[\x40-\x5b]/y, 7.5],
  [/[\x81\x82\x87-\x98][\x40-\xfc]/y, 11],
  [/[\x99-\x9f\xe0-\xea][\x40-\xfc]/y, 18],
  [/[\xa6-\xdf]/y, 8],
];
const GBK: Prices = [...DOUBLE_BYTE, [/[\xa1\xa3\xb0-\xd7][\xa1-\xfe]/y, 11.5], [/[\x81-\xfe][\x40-\xfe]/y, 19]];

function decodeCp437(bytes: Uint8Array): string {
  return byteString(bytes).replace(/[\x80-\xff]/g, (character) => CP437[character.charCodeAt(0) - 128]);
}

function decoder(label: string): Decode {
  let native: TextDecoder;
  return (name) => (native ??= new TextDecoder(label)).decode(name);
}

/** The first is the format's own, and wins a tie. */
const CODE_PAGES: readonly { decode: Decode; prices: Prices; isPricedOnBytes?: boolean }[] = [
  { decode: decodeCp437, prices: LATIN },
  { decode: decoder("ibm866"), prices: CYRILLIC },
  { decode: decoder("koi8-r"), prices: CYRILLIC },
  { decode: decoder("shift_jis"), prices: SHIFT_JIS, isPricedOnBytes: true },
  { decode: decoder("gbk"), prices: GBK, isPricedOnBytes: true },
];

function priceOf(text: string, prices: Prices): number {
  let total = 0;
  for (let at = 0; at < text.length;) {
    const match = prices.find(([pattern]) => {
      pattern.lastIndex = at;
      return pattern.test(text);
    });
    total += match?.[1] ?? UNLIKELY;
    at = match?.[0].lastIndex ?? at + 1;
  }
  return total;
}

/** Each name from the byte before its first one that is not ASCII, since the rest reads the same in every code page. */
function sampleOf(names: Uint8Array[]): Buffer {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for (const name of names) {
    const piece = name.subarray(Math.max(0, name.findIndex((byte) => byte >= 0x80) - 1));
    pieces.push(piece, SPACE);
    if ((length += piece.length + 1) >= SAMPLE_BYTES) break;
  }
  return Buffer.concat(pieces, Math.min(length, SAMPLE_BYTES));
}

/** One decoder for all the names of an archive: together they say more than each does. */
export function guessDecoder(names: Uint8Array[]): Decode {
  if (names.length === 0) return decodeCp437;
  const sample = sampleOf(names);
  const totals = CODE_PAGES.map(({ decode, prices, isPricedOnBytes }) =>
    priceOf(isPricedOnBytes ? byteString(sample) : decode(sample), prices)
  );
  return CODE_PAGES[totals.indexOf(Math.min(...totals))].decode;
}
