/** A host whose dots are written so that it cannot be clicked: `a[.]example`, `a(dot)example`, `a\.example`. */

const DEFANGED_DOT = String.raw`(?: ?[\[\(\{] ?(?:\.|dot) ?[\]\)\}] ?|\\\.)`;
const LABEL = String.raw`[\p{L}\p{N}_\-]{1,63}`;
const FIRST_MARK = new RegExp(`(?:${LABEL}\\.){0,8}${LABEL}${DEFANGED_DOT}`, "iuy");
const HOST = new RegExp(`${LABEL}(?:(?:\\.|${DEFANGED_DOT})${LABEL}){1,12}`, "iuy");
const DOTS = new RegExp(DEFANGED_DOT, "giu");

/** The host at `start` with plain dots, and where it ends in the text. Null when none of its dots is defanged. */
export function refangHost(text: string, start: number): { host: string; end: number } | null {
  FIRST_MARK.lastIndex = HOST.lastIndex = start;
  const written = FIRST_MARK.test(text) ? HOST.exec(text)?.[0] : undefined;
  return written ? { host: written.replace(DOTS, "."), end: start + written.length } : null;
}
