import { anyOf, inAllLanguages } from "./data/mod.ts";

function headerLine(names: string[]): RegExp {
  return new RegExp(`^[>\\s*]{0,12}${anyOf(names)}[\\s*]{0,3}:`, "i");
}

export const QUOTE_MARKS = /^[ \t]{0,8}>[> \t]{0,80}/;
const AUTHOR_LINE = headerLine(inAllLanguages("author"));
const HEADER_LINE = headerLine(inAllLanguages("date", "to", "subject"));
const ATTRIBUTION = new RegExp(`\\s${anyOf(inAllLanguages("wrote"))}(?: [^:]{0,100})?:\\s{0,4}$`, "i");
const ADDRESS = /[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}/i;
const MAX_HEADER_LINE = 300;
const MAX_QUOTED_AUTHORS = 20;

interface History {
  own: string;
  /** Without its `>` marks. */
  quoted: string;
  quotedFrom: string[];
  hasQuotedHeaders: boolean;
}

/** Whether a line is one such as "On Monday, Al wrote:". */
export function isAttributionLine(line: string): boolean {
  return line.length <= MAX_HEADER_LINE && ATTRIBUTION.test(line);
}

/** Separates the sender's own words from the earlier messages they quote. */
export function splitHistory(body: string): History {
  const lines = body.split("\n");
  const own: string[] = [];
  const quoted: string[] = [];
  const authors = new Set<string>();
  let hasQuotedHeaders = false;
  let isHistory = false;
  lines.forEach((line, at) => {
    const mayIntroduce = line.length <= MAX_HEADER_LINE && line.includes(":");
    const isHeader = mayIntroduce && AUTHOR_LINE.test(line) &&
      lines.slice(at + 1, at + 5).some((next) => HEADER_LINE.test(next));
    const isAttribution = mayIntroduce && isAttributionLine(line);
    if (isHeader || isAttribution) {
      const address = ADDRESS.exec(line)?.[0];
      if (address && authors.size < MAX_QUOTED_AUTHORS) authors.add(address.toLowerCase());
      hasQuotedHeaders ||= isHeader;
      // Where marks show what is quoted, answers may follow between them.
      const isMarked = lines.slice(at, at + 3).some((next) => QUOTE_MARKS.test(next));
      isHistory ||= !isMarked && (isHeader || /[\d@]/.test(line));
    }
    if (isHistory || isAttribution || QUOTE_MARKS.test(line)) quoted.push(line.replace(QUOTE_MARKS, ""));
    else own.push(line);
  });
  return { own: own.join("\n"), quoted: quoted.join("\n"), quotedFrom: [...authors], hasQuotedHeaders };
}
