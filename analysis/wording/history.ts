const QUOTE_MARK = /^[ \t]*>/;
const AUTHOR_LINE = /^[>\s*]{0,12}(?:from|de|von|expéditeur)[\s*]{0,3}:/i;
const HEADER_LINE = /^[>\s*]{0,12}(?:sent|date|to|subject|envoyé|à|objet|gesendet|betreff|enviado|asunto)[\s*]{0,3}:/i;
const ATTRIBUTION = /(?:wrote|a écrit|schrieb[^:]{0,100}|escribió)\s?:\s{0,4}$/i;
const ADDRESS = /[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}/i;
const MAX_HEADER_LINE = 300;
const MAX_QUOTED_AUTHORS = 20;

interface History {
  own: string;
  quoted: string;
  quotedFrom: string[];
  hasQuotedHeaders: boolean;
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
    const isAttribution = mayIntroduce && ATTRIBUTION.test(line);
    if (isHeader || isAttribution) {
      const address = ADDRESS.exec(line)?.[0];
      if (address && authors.size < MAX_QUOTED_AUTHORS) authors.add(address.toLowerCase());
      hasQuotedHeaders ||= isHeader;
      // Where marks show what is quoted, answers may follow between them.
      const isMarked = lines.slice(at, at + 3).some((next) => QUOTE_MARK.test(next));
      isHistory ||= !isMarked && (isHeader || /[\d@]/.test(line));
    }
    (isHistory || isAttribution || QUOTE_MARK.test(line) ? quoted : own).push(line);
  });
  return { own: own.join("\n"), quoted: quoted.join("\n"), quotedFrom: [...authors], hasQuotedHeaders };
}
