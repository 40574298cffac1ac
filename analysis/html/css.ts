/** The little CSS that matters here: what it loads and what it hides. */
import type { Allowance } from "../common/mod.ts";

/** What declarations say of visibility and size. An absent key leaves the matter to the parent. */
export interface Style {
  /** Removes the element with everything in it. */
  removed?: boolean;
  /** These two are inherited, and a child can undo them. */
  invisible?: boolean;
  tinyFont?: boolean;
  width?: number;
  height?: number;
}

const DECLARATION =
  /(?:^|;)\s{0,200}(display|visibility|opacity|font-size|font|overflow(?:-[xy])?|(?:max-)?(?:width|height)|left|top|text-indent)\s{0,200}:([^;!]*)/g;
const MAY_HIDE = /none|hidden|opacity|font-size\s*:\s*[01.]|-\d{3}/i;
const REFERENCE = /(@namespace[^;(]{0,80})?url\(\s*(?:"([^"]*)|'([^']*)|([^)]*))|@import\s*(?:"([^"]*)|'([^']*))/gi;
const SIMPLE_SELECTOR = /^[a-z\d]*[.#][\w-]+$/;

export function parseStyle(css: string, tokens: Allowance): Style {
  const style: Style = {};
  let clips = false;
  let isFlat = false;
  let isGone = false;
  const declarations = clean(css, tokens).toLowerCase();
  DECLARATION.lastIndex = 0;
  for (let match; (match = DECLARATION.exec(declarations)) && tokens.spend();) {
    const property = match[1];
    const value = match[2].trim();
    if (property === "display") style.removed = value === "none";
    else if (property === "visibility") style.invisible = value === "hidden" || value === "collapse";
    else if (property === "opacity") isGone ||= parseFloat(value) < 0.05;
    else if (property.startsWith("font")) style.tinyFont = isTinyFont(value) ?? style.tinyFont;
    else if (property.startsWith("overflow")) clips ||= value === "hidden";
    else if (property === "width" || property === "height") style[property] = pixels(value) ?? undefined;
    else if (property.startsWith("max-")) isFlat ||= pixels(value) === 0;
    else isGone ||= parseFloat(value) <= -999;
  }
  // A box of no size still shows its overflow.
  if (isGone || (clips && (isFlat || style.width === 0 || style.height === 0))) style.removed = true;
  return style;
}

/** Undefined for a size relative to the parent's, which cannot undo a zero. */
function isTinyFont(value: string): boolean | undefined {
  const size = parseFloat(value);
  if (size === 0) return true;
  if (/^(?:[\d.]{1,9}(?:em|%)|inherit)/.test(value)) return undefined;
  return size <= 1 && /^[\d.]{1,9}p[xt]/.test(value);
}

/** A length in pixels, or null for a relative one. */
export function pixels(value: string | undefined): number | null {
  const length = value ? parseFloat(value) : NaN;
  return length === 0 || (length > 0 && !/%|em|v[wh]/.test(value!)) ? length : null;
}

/** The targets of `url()` and `@import`. */
export function findCssUrls(css: string, tokens: Allowance): string[] {
  if (!/url\(|@import|\\/i.test(css)) return [];
  const urls: string[] = [];
  for (const match of clean(css, tokens).matchAll(REFERENCE)) {
    if (!tokens.spend()) break;
    const url = (match[2] ?? match[3] ?? match[4] ?? match[5] ?? match[6]).trim();
    if (url && !match[1]) urls.push(url);
  }
  return urls;
}

/** The rules that hide by one class or id (`.a`, `div#b`). Those in at-rules depend on the screen: skipped. */
export function* findHidingRules(sheet: string, tokens: Allowance): Generator<[selector: string, style: Style]> {
  const css = clean(sheet, tokens);
  let depth = 0;
  let start = 0;
  let open = 0;
  const punctuation = /[;{}]/g;
  while (punctuation.test(css) && tokens.spend()) {
    const i = punctuation.lastIndex - 1, char = css[i];
    if (char === ";" && depth === 0) start = i + 1;
    else if (char === "{" && depth++ === 0) open = i;
    else if (char === "}" && depth > 0 && --depth === 0) {
      const block = css.slice(open + 1, i);
      if (MAY_HIDE.test(block) && !block.includes("{")) yield* readRule(css.slice(start, open), { block, tokens });
      start = i + 1;
    }
  }
}

function* readRule(
  selectors: string,
  { block, tokens }: { block: string; tokens: Allowance },
): Generator<[string, Style]> {
  const style = parseStyle(block, tokens);
  if (!style.removed && !style.invisible && !style.tinyFont) return;
  for (const [written] of selectors.replace("<!--", "").matchAll(/[^,]+/g)) {
    if (!tokens.spend()) return;
    const selector = written.trim().toLowerCase();
    if (SIMPLE_SELECTOR.test(selector)) yield [selector, style];
  }
}

/** Drops comments and decodes escapes, which both serve to hide keywords. */
function clean(css: string, tokens: Allowance): string {
  const text = css.includes("/*") ? rewrite(css, { ...COMMENTS, tokens }) : css;
  return text.includes("\\") ? rewrite(text, { ...ESCAPES, tokens }) : text;
}

interface Rewriting {
  pattern: RegExp;
  replacement(match: RegExpExecArray): string;
}

const COMMENTS: Rewriting = {
  // In a string or a URL, `/*` opens no comment.
  pattern: /("[^"\n]*"?|'[^'\n]*'?|url\([^)]*)|\/\*[^]*?(?:\*\/|$)/gi,
  replacement: (match) => match[1] ?? "",
};

const ESCAPES: Rewriting = {
  pattern: /\\(?:([\da-f]{1,6})\s?|([^\\]))/gi,
  replacement: (match) => match[2] ?? String.fromCodePoint(Math.min(parseInt(match[1], 16), 0x10ffff)),
};

/** `replace`, but each match is paid for. */
function rewrite(css: string, { pattern, replacement, tokens }: Rewriting & { tokens: Allowance }): string {
  let result = "";
  let copied = pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(css)) && tokens.spend(); copied = pattern.lastIndex) {
    result += css.slice(copied, match.index) + replacement(match);
  }
  return result + css.slice(copied);
}
