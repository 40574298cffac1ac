/** The lexical layer that structured headers share (RFC 5322 §3.2). */

export interface Token {
  kind: "word" | "comment" | "semicolon";
  /** A word keeps its quotes; a comment loses its outer parentheses. */
  text: string;
}

const WORD_PART = /[^\s;("]*/y;

/** Splits a value into words, comments and the semicolons that lie outside comments and quoted strings. */
export function tokenize(value: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < value.length;) {
    let end: number;
    if (value[at] === "(") {
      end = closingIndex(value, at);
      tokens.push({ kind: "comment", text: value.slice(at + 1, end++) });
    } else if (value[at] === ";") {
      end = at + 1;
      tokens.push({ kind: "semicolon", text: ";" });
    } else if (value[at] === " ") end = at + 1;
    else {
      end = wordEnd(value, at);
      if (end > at) tokens.push({ kind: "word", text: value.slice(at, end) });
      else end++;
    }
    at = end;
  }
  return tokens;
}

export function unquote(word: string): string {
  return word.replace(/\\(.)|"/g, "$1");
}

function wordEnd(value: string, start: number): number {
  for (let at = start; at < value.length; at = closingIndex(value, at) + 1) {
    WORD_PART.lastIndex = at;
    WORD_PART.test(value);
    at = WORD_PART.lastIndex;
    if (value[at] !== '"') return at;
  }
  return value.length;
}

/** Where the comment or quoted string opened at `start` closes. An unclosed one runs to the end. */
function closingIndex(value: string, start: number): number {
  const nests = value[start] === "(";
  let depth = 1;
  for (let at = start + 1; at < value.length; at++) {
    const char = value[at];
    if (char === "\\") at++;
    else if (nests && char === "(") depth++;
    else if (char === (nests ? ")" : '"') && --depth === 0) return at;
  }
  return value.length;
}
