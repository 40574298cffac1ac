import { LinkifyIt } from "linkify-it";
import { MENTIONS } from "./limits.ts";
import { refangHost } from "./refang.ts";
import type { FoundLink } from "./types.ts";

const START = /(?:(?:https?|ftp|file):\/\/|\b(?:search-ms|ms-msdt):|www\.(?<![\w@./-]www\.))(?=[^\s<>"])/gi;
const RUN = /[^\s<>"]*/y;
/** Nothing in it or at its end can be the sentence's punctuation. */
const PLAIN_RUN = /^[\w./:?#=&%+~@-]*[a-z\d/=]$/i;
const TRAILING_PUNCTUATION = /[.,;:!?'*_|)\]}»”’…。]{1,8}$/;

// linkify-it's patterns are costly, so it only settles where a short, doubtful run ends.
const MAX_LINKIFY_LENGTH = 2000;
const MAX_LINKIFY_CHARACTERS = 200_000;
const linkify = new LinkifyIt({ urlAuth: true });

interface TextOptions {
  room?: number;
  /** A mail program made the text from HTML, writing each link as `text <URL>`. */
  wasHtml?: boolean;
}

/** URLs with a scheme, and `www.` hosts. Bare names are too often file names to count. Stops one past `room`. */
export function findTextLinks(text: string, { room = MENTIONS.amount, wasHtml }: TextOptions = {}): FoundLink[] {
  const links: FoundLink[] = [];
  let budget = MAX_LINKIFY_CHARACTERS;
  let runEnd = 0, lastEnd = -Infinity;
  START.lastIndex = 0;
  for (let start; links.length <= room && (start = START.exec(text));) {
    // Read as written, a partly defanged host would end at its first bracket.
    const scheme = start[0].endsWith(".") ? "" : start[0];
    const refanged = refangHost(text, start.index + scheme.length);
    const head = refanged ? scheme + refanged.host : "";
    const restStart = refanged?.end ?? start.index;
    // Many links may share one run, which is measured once.
    if (restStart >= runEnd) {
      RUN.lastIndex = restStart;
      RUN.test(text);
      runEnd = RUN.lastIndex;
    }
    // Joining copies, so only so much follows a refanged host.
    let raw = head
      ? head + text.slice(restStart, Math.min(runEnd, restStart + MAX_LINKIFY_LENGTH))
      : text.slice(restStart, runEnd);
    if (raw.length > MAX_LINKIFY_LENGTH || !PLAIN_RUN.test(raw)) {
      const isAffordable = raw.length <= MAX_LINKIFY_LENGTH && (budget -= raw.length) > 0;
      raw = trimDelimiters(raw, { opener: text[start.index - 1], isAffordable });
    }
    if (raw.length <= start[0].length) continue;
    const followsUrl = wasHtml && start.index - lastEnd <= 2 && /^\s?<$/.test(text.slice(lastEnd, start.index));
    links.push(followsUrl ? { raw, source: "text", text: links.at(-1)!.raw } : { raw, source: "text" });
    START.lastIndex = lastEnd = restStart + Math.max(0, raw.length - head.length);
  }
  return links;
}

function trimDelimiters(run: string, { opener, isAffordable }: { opener?: string; isAffordable: boolean }): string {
  // RFC 3986 appendix C: angle brackets delimit the whole URL.
  if (opener === "<") return run;
  const prefix = /^www/i.test(run) ? "http://" : "";
  const match = isAffordable ? linkify.matchAtStart(prefix + run)?.raw.slice(prefix.length) : undefined;
  // linkify-it stops inside a long user-info part, which would name the wrong host.
  if (!match || /^[^/?#,;]*@/.test(run.slice(match.length))) {
    return beforeStrayBracket(run).replace(TRAILING_PUNCTUATION, "");
  }
  // Plain-text emphasis, as in *https://a.example/x*.
  return (opener === "*" || opener === "_") && match.endsWith(opener) ? match.slice(0, -1) : match;
}

/** Up to the bracket that closes one opened before the URL. In user-info it ends nothing, as the host is yet to come. */
function beforeStrayBracket(run: string): string {
  const start = /^[a-z]+:\/\/[^/?#]*@/i.exec(run)?.[0].length ?? 0;
  for (let at = start, depth = 0; at < run.length; at++) {
    if (run[at] === "(" || run[at] === "[") depth++;
    else if ((run[at] === ")" || run[at] === "]") && --depth < 0) return run.slice(0, at);
  }
  return run;
}
