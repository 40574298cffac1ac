import type { Budget, Limit } from "../../common/mod.ts";
import { decoderOf, decodeText, stringBytes } from "../../bytes/mod.ts";

const LABELS = new Map([
  [866, "ibm866"],
  [874, "windows-874"],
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
for (let page = 1250; page <= 1258; page++) LABELS.set(page, `windows-${page}`);
for (let part = 1; part <= 15; part++) LABELS.set(28590 + part, `iso-8859-${part}`);

/** The charset label of a Windows code page, or null when it says nothing about 8-bit bytes. */
export function charsetOf(codePage: number | null): string | null {
  return codePage === null ? null : LABELS.get(codePage) ?? null;
}

/** A stored string, in UTF-16 (1200) or an 8-bit code page, without its terminator. */
export function decodeString(bytes: Uint8Array, codePage: number | null): string {
  const text = decodeText(bytes, charsetOf(codePage));
  let end = text.length;
  while (text[end - 1] === "\0") end--;
  return text.slice(0, end);
}

/** Each is a call to a native decoder. Past this, bytes are read as Latin-1, which keeps links and ASCII words. */
const RUNS: Limit = {
  amount: 200_000,
  honest: 100_000,
  name: { en: "200,000 runs of non-ASCII RTF text", fr: "200 000 passages de texte RTF non ASCII" },
};

/** Decodes the runs of an RTF text, which may change its code page at every character. */
export class RunDecoder {
  /** By charset: its decoder, and what each byte gives when it stands alone. */
  #charsets = new Map<string, { decode: (bytes: Uint8Array) => string; singles: string[] }>();
  #isSpent = false;

  constructor(private readonly budget: Budget) {}

  /** `run` has one character a byte. */
  decode(run: string, codePage: number): string {
    if (run.length > 1 && (this.#isSpent ||= !this.budget.take(RUNS))) return run;
    const label = charsetOf(codePage) ?? "";
    let charset = this.#charsets.get(label);
    if (!charset) this.#charsets.set(label, charset = { decode: decoderOf(label), singles: Array(256) });
    if (run.length > 1) return charset.decode(stringBytes(run));
    return charset.singles[run.charCodeAt(0)] ??= charset.decode(stringBytes(run));
  }
}

/** RTF's `\fcharset` to code page. */
export const FONT_CODE_PAGES: ReadonlyMap<number, number> = new Map([
  [128, 932],
  [129, 949],
  [134, 936],
  [136, 950],
  [161, 1253],
  [162, 1254],
  [163, 1258],
  [177, 1255],
  [178, 1256],
  [186, 1257],
  [204, 1251],
  [222, 874],
  [238, 1250],
]);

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
