/** The little CSS that matters here: what it loads and what it hides. */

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

const MAX_HIDING_RULES = 5000;
const MAX_ESCAPES = 100_000;

const DECLARATION =
  /(?:^|;)\s{0,200}(display|visibility|opacity|font-size|font|overflow(?:-[xy])?|(?:max-)?(?:width|height)|left|top|text-indent)\s{0,200}:([^;!]*)/g;
const MAY_HIDE = /none|hidden|opacity|font-size\s*:\s*[01.]|-\d{3}/i;
const REFERENCE = /(@namespace[^;(]{0,80})?url\(\s*(?:"([^"]*)|'([^']*)|([^)]*))|@import\s*(?:"([^"]*)|'([^']*))/gi;
const SIMPLE_SELECTOR = /^[a-z\d]*[.#][\w-]+$/;

export function parseStyle(css: string): Style {
  const style: Style = {};
  let clips = false;
  let isFlat = false;
  let isGone = false;
  const declarations = clean(css).toLowerCase();
  DECLARATION.lastIndex = 0;
  for (let match; (match = DECLARATION.exec(declarations));) {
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
export function findCssUrls(css: string): string[] {
  if (!/url\(|@import|\\/i.test(css)) return [];
  const urls: string[] = [];
  for (const match of clean(css).matchAll(REFERENCE)) {
    const url = (match[2] ?? match[3] ?? match[4] ?? match[5] ?? match[6]).trim();
    if (url && !match[1]) urls.push(url);
  }
  return urls;
}

/** Adds the rules that hide by one class or id (`.a`, `div#b`). Those in at-rules depend on the screen: skipped. */
export function addHidingRules(sheet: string, rules: Map<string, Style>): void {
  const css = clean(sheet);
  let depth = 0;
  let start = 0;
  let open = 0;
  const punctuation = /[;{}]/g;
  while (rules.size < MAX_HIDING_RULES && punctuation.test(css)) {
    const i = punctuation.lastIndex - 1, char = css[i];
    if (char === ";" && depth === 0) start = i + 1;
    else if (char === "{" && depth++ === 0) open = i;
    else if (char === "}" && depth > 0 && --depth === 0) {
      const block = css.slice(open + 1, i);
      if (MAY_HIDE.test(block) && !block.includes("{")) addRule(css.slice(start, open), { block, rules });
      start = i + 1;
    }
  }
}

function addRule(selectors: string, { block, rules }: { block: string; rules: Map<string, Style> }): void {
  const style = parseStyle(block);
  if (!style.removed && !style.invisible && !style.tinyFont) return;
  for (const written of selectors.replace("<!--", "").split(",", MAX_HIDING_RULES)) {
    const selector = written.trim().toLowerCase();
    if (SIMPLE_SELECTOR.test(selector)) rules.set(selector, style);
  }
}

/** Drops comments and decodes escapes, which both serve to hide keywords. */
function clean(css: string): string {
  let text = css;
  if (css.includes("/*")) {
    // In a string or a URL, `/*` opens no comment.
    text = css.replace(/("[^"\n]*"?|'[^'\n]*'?|url\([^)]*)|\/\*[^]*?(?:\*\/|$)/gi, "$1");
  }
  const escape = /\\(?:([\da-f]{1,6})\s?|([^\\]))/gi;
  let decoded = "";
  let copied = 0;
  if (!text.includes("\\")) return text;
  for (let count = 0, match; count < MAX_ESCAPES && (match = escape.exec(text)); count++) {
    const character = match[2] ?? String.fromCodePoint(Math.min(parseInt(match[1], 16), 0x10ffff));
    decoded += text.slice(copied, match.index) + character;
    copied = escape.lastIndex;
  }
  return decoded + text.slice(copied);
}
