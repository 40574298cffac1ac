import { decodeText } from "../charsets.ts";

const LABELS = new Map([
  [866, "ibm866"],
  [932, "shift_jis"],
  [936, "gbk"],
  [949, "euc-kr"],
  [950, "big5"],
  [1200, "utf-16le"],
  [10000, "macintosh"],
  [20866, "koi8-r"],
  [21866, "koi8-u"],
  [50220, "iso-2022-jp"],
  [50221, "iso-2022-jp"],
  [50222, "iso-2022-jp"],
  [51932, "euc-jp"],
  [51949, "euc-kr"],
  [54936, "gb18030"],
  [65000, "utf-7"],
  [65001, "utf-8"],
]);

/** The charset label of a Windows code page, or null when it says nothing about 8-bit bytes. */
export function charsetOf(codePage: number | null): string | null {
  if (codePage === null) return null;
  if (codePage === 874 || (codePage >= 1250 && codePage <= 1258)) return `windows-${codePage}`;
  if (codePage >= 28591 && codePage <= 28605) return `iso-8859-${codePage - 28590}`;
  return LABELS.get(codePage) ?? null;
}

/** A stored string, in UTF-16 (1200) or an 8-bit code page, without its terminator. */
export function decodeString(bytes: Uint8Array, codePage: number | null): string {
  const text = decodeText(bytes, charsetOf(codePage));
  let end = text.length;
  while (text[end - 1] === "\0") end--;
  return text.slice(0, end);
}

/** Windows' code page for each primary language that is not written in a Western one. */
const LANGUAGES: readonly [codePage: number, languages: number[]][] = [
  [874, [0x1e]],
  [932, [0x11]],
  [936, [0x04]],
  [949, [0x12]],
  [1250, [0x05, 0x0e, 0x15, 0x18, 0x1a, 0x1b, 0x24]],
  [1251, [0x02, 0x19, 0x22, 0x23]],
  [1253, [0x08]],
  [1254, [0x1f]],
  [1255, [0x0d]],
  [1256, [0x01, 0x20, 0x29]],
  [1257, [0x25, 0x26, 0x27]],
  [1258, [0x2a]],
];
const TRADITIONAL_CHINESE = [0x404, 0xc04, 0x1404];

export function codePageOfLocale(locale: number | null): number | null {
  if (locale === null) return null;
  if (TRADITIONAL_CHINESE.includes(locale)) return 950;
  return LANGUAGES.find(([, languages]) => languages.includes(locale & 0x3ff))?.[0] ?? null;
}
