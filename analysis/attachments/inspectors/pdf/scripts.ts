/** Tells the scripts that can do no harm. Whatever is not known here to be harmless is taken for code. */

const MAX_FORMATTING_LENGTH = 1000;
const MAX_NOTICE_LENGTH = 4000;
/** Acrobat's own field helpers, called with literal arguments alone. */
const FORMATTING_CALL =
  /AF(?:Number|Percent|Date|Time|Special|Simple|Range)_\w+\((?:"[^"\\]*"|'[^'\\]*'|true|false|new Array ?\((?:"[^"\\]*"|[\s,])*\)|[\d\s,.[\]-])*\)/g;

/** A comment, a string, a dotted name, a number, or any other character. */
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n\r]|\\.)*"|'(?:[^'\\\n\r]|\\.)*'|[a-z_$][\w$.]*|\d[\d.]*|[=!]==?|[<>]=|--|\S/gi;
const COMMENT = /^\/[/*]/;
const UNCLOSED = /^["'/]$/;
const STRING = /^["']./;
/** No brackets, templates or regular expressions, and no `--`, which may open an HTML comment. */
const PUNCTUATION = /^(?:[(){};,]|[=!]==?|[<>]=?|[!&|+-])$/;
const PLAIN_WORD = /^(?:if|else|var|typeof|true|false|null|undefined|\d[\d.]*)$/;
const VIEWER_FACT =
  /^(?:app\.(?:viewer(?:Version|Type|Variation)|formsVersion|platform|language)|xfa_(?:installed|version))$/;
const ALERT_OPTION = /^(?:cMsg|cTitle|nIcon|nType)$/;
/** A declaration would not make these mere variables. */
const RESERVED = /^(?:app|if|typeof|this|new|function|for|while|do|with|delete)$/;
const VARIABLE = /^[a-z_$][\w$]*$/i;

export function isFormatting(code: string): boolean {
  return code.length <= MAX_FORMATTING_LENGTH && !/[^\s;]/.test(code.replace(FORMATTING_CALL, ""));
}

/** The words of a script that can only look at the viewer and show alerts. Null for any other script. */
export function noticeIn(code: string): string | null {
  if (code.length > MAX_NOTICE_LENGTH) return null;
  const tokens: string[] = [];
  for (const [token] of code.matchAll(TOKEN)) {
    // Going on would search the rest of the script again for each opener.
    if (UNCLOSED.test(token)) return null;
    if (!COMMENT.test(token)) tokens.push(token);
  }
  const variables = new Set<string>();
  const isHarmless = tokens.every((token, at) => {
    const [before = ";", after] = [tokens[at - 1], tokens[at + 1]];
    if (before === "var") return VARIABLE.test(token) && !RESERVED.test(token) && after === "=" && variables.add(token);
    if (token === "=") return tokens[at - 2] === "var";
    if (token === ":") return ALERT_OPTION.test(before);
    // After a value, a parenthesis calls it.
    if (token === "(") {
      return /^(?:if|typeof|app\.alert|=)$/.test(before) || (PUNCTUATION.test(before) && !/[)}]/.test(before));
    }
    if (token === "app.alert") return after === "(";
    if (ALERT_OPTION.test(token) && after === ":") return true;
    return variables.has(token) || [STRING, PUNCTUATION, PLAIN_WORD, VIEWER_FACT].some((kind) => kind.test(token));
  });
  if (!isHarmless) return null;
  const strings = tokens.filter((token) => STRING.test(token));
  return strings.map((token) => token.slice(1, -1).replace(/\\[nrt]/g, " ")).join(" ");
}
