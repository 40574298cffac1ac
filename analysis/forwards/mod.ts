/** Splits an inline forward into its sender's note and the message that it quotes. */
import type { Omissions } from "../common/mod.ts";
import { type HtmlFacts, locateText } from "../html/mod.ts";
import type { Wording } from "../language/mod.ts";
import { HeaderBlock, type Message, readEnvelope } from "../message/mod.ts";
import { findQuotedBlock, type QuotedBlock } from "./quoted_block.ts";
import { toHeaderFields } from "./quoted_values.ts";

/** With no other sign of a forward, fewer lines than this could be a memo's. */
const MIN_UNANNOUNCED_FIELDS = 3;
const STYLE_SHEET = /<style\b[^]*?(?:<\/style>|$)/gi;

interface Outer {
  message: Message;
  pages: HtmlFacts[];
  wording: Wording;
}

export interface Forward {
  /** The outer message with its own words alone. Its subject is the original's, so it has none. */
  note: Message;
  rebuild(omissions: Omissions): Message;
}

interface Split {
  block: QuotedBlock | null;
  before: string[];
  after: string[];
}

export function splitForward(outer: Outer): Forward | null {
  const { message, pages, wording } = outer;
  if (!wording.hasQuotedHeaders && !wording.isForwardSubject) return null;
  const plain = splitParts(message.texts, {
    find: (at) => findQuotedBlock(message.texts[at], { isWrapped: true }),
    cut: cutPlain,
  });
  const html = splitParts(message.htmls, {
    find: (at) => findQuotedBlock(pages[at].text, { isWrapped: false }),
    cut: cutHtml,
  });
  // HTML is what the reader saw, and is never wrapped. It may show less: Outlook hides an address behind its name.
  const [block] = [html.block, plain.block].flatMap((each) => each ?? []).sort((a, b) => worthOf(b) - worthOf(a));
  if (!block || !isForwarded(block, outer)) return null;
  const zone = /[+-]\d{4}/.exec(message.headers.first("date")?.slice(-40) ?? "")?.[0] ?? "";
  return {
    note: { ...message, subject: "", texts: plain.before, htmls: html.before },
    rebuild: (omissions) => ({
      ...readEnvelope(new HeaderBlock(toHeaderFields(block.fields, { zone })), omissions),
      texts: plain.after,
      htmls: html.after,
      files: message.files,
      conflictingHeaders: [],
      isRebuilt: true,
    }),
  };
}

function worthOf({ fields }: QuotedBlock): number {
  return fields.size + Number(fields.get("author")?.includes("@") ?? false);
}

/** Outlook writes the same lines above a reply's history, and a list's digest above each post. */
function isForwarded({ hasBanner, opensMarked, fields }: QuotedBlock, { message, wording }: Outer): boolean {
  if (wording.isForwardSubject) return true;
  if (hasBanner) return !(wording.isReplySubject && opensMarked);
  const author = fields.get("author")?.toLowerCase() ?? "";
  const answersAuthor = [...message.to, ...message.cc].some(({ address }) =>
    address && author.includes(address.toLowerCase())
  );
  const isMailing = message.headers.has("list-id") || message.headers.has("list-unsubscribe");
  return !wording.isReplySubject && !opensMarked && !answersAuthor && !isMailing && author.includes("@") &&
    fields.size >= MIN_UNANNOUNCED_FIELDS;
}

interface Cutter {
  find(index: number): QuotedBlock | null;
  cut(part: string, block: QuotedBlock): [before: string, after: string];
}

/** Apple Mail cuts its text into parts around each file. With no block, all goes to the original, so nothing is lost. */
function splitParts(parts: string[], { find, cut }: Cutter): Split {
  for (const [at, part] of parts.entries()) {
    const block = find(at);
    if (!block) continue;
    const [before, after] = cut(part, block);
    return { block, before: [...parts.slice(0, at), before], after: [after, ...parts.slice(at + 1)] };
  }
  return { block: null, before: [], after: parts };
}

function cutPlain(text: string, { start, end, endsMarked }: QuotedBlock): [string, string] {
  const after = text.slice(end + 1);
  return [text.slice(0, start), (endsMarked ? after.replace(/^> ?/gm, "") : after).replace(/^\n+/, "")];
}

/** The style sheets above still decide what the original shows. */
function cutHtml(html: string, block: QuotedBlock): [string, string] {
  const { start, end } = locateText(html, block);
  return [html.slice(0, start), (html.slice(0, end).match(STYLE_SHEET)?.join("") ?? "") + html.slice(end)];
}
