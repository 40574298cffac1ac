/** HTML, SVG and web archives. */
import { Omissions } from "../../common/mod.ts";
import { scanHtml } from "../../html/mod.ts";
import { decodeText } from "../../bytes/mod.ts";
import { decodeBase64, type Message, type MessageFile, parseMessage } from "../../message/mod.ts";
import { RefusedMessage } from "../../refusal.ts";
import { detectType } from "../detect.ts";
import type { Inspection } from "../inspection.ts";
import { MARKUP } from "../limits.ts";
import { PARTS } from "./embedded.ts";
import { inspectScripts } from "./scripts.ts";
import { reportText } from "./text.ts";

/** The bytes behind a base64 `data:` URL. */
export function decodeDataUrl(url: string): Uint8Array | null {
  const comma = url.indexOf(",");
  return /;\s*base64\s*$/i.test(url.slice(0, Math.min(comma, 200))) ? decodeBase64(url.slice(comma + 1)) : null;
}

export function inspectWebPage(bytes: Uint8Array, inspection: Inspection): void {
  const { budget } = inspection;
  // The start of a page that does not fit is still read, or padding would hide all of it.
  const start = bytes.subarray(0, budget.takeUpTo(MARKUP, bytes.length));
  // Several honest pages may pass the limit together, but not one alone.
  if (bytes.length > MARKUP.amount) budget.refuse(MARKUP, { excessive: true });
  const page = scanHtml(decodeText(start, null), budget);
  inspection.text(page.text);
  for (const link of page.links) {
    inspection.link(link);
    if (/^\s*javascript:(?!\s*void)/i.test(link.raw)) inspection.finding("script", link.raw);
    else if (/^\s*data:(?!image\/)/i.test(link.raw) && link.source !== "css") inspectPayload(link.raw, inspection);
  }
  for (const { hasPassword, hasCard, action } of page.forms) {
    if (hasPassword || hasCard) inspection.finding("credential_form", action ?? "<input>");
  }
  inspectScripts(page, inspection);
  for (const url of page.dataImages) {
    if (!budget.take(PARTS)) break;
    const image = decodeDataUrl(url);
    if (image) inspection.part(image);
  }
}

function inspectPayload(url: string, inspection: Inspection): void {
  const payload = decodeDataUrl(url);
  if (!payload) return;
  inspection.finding("smuggling", url.slice(0, 60));
  inspection.member({ name: null, size: payload.length, read: () => payload });
}

function parseArchive(bytes: Uint8Array, inspection: Inspection): Pick<Message, "htmls" | "texts" | "files"> {
  const omissions = new Omissions();
  try {
    return parseMessage(bytes, { budget: inspection.budget, omissions });
  } catch (error) {
    if (!(error instanceof RefusedMessage) || error.refusal.kind !== "limit") throw error;
    const { limit } = error.refusal;
    const what = {
      en: `its content, which passes the limit ${limit}`,
      fr: `son contenu, qui dépasse la limite ${limit}`,
    };
    omissions.add({ what, excessive: true });
    return { htmls: [], texts: [], files: [] };
  } finally {
    for (const { what, excessive = false } of omissions.list) inspection.skipped(what, { excessive });
  }
}

/** Style sheets and libraries are not a page's text, and their links are not its links. */
function isPageSource({ filename, contentType, bytes }: MessageFile): boolean {
  return filename === null && /css$|javascript$/.test(contentType) && detectType(bytes) === "text";
}

export function inspectWebArchive(bytes: Uint8Array, inspection: Inspection): void {
  const { htmls, texts, files } = parseArchive(bytes, inspection);
  for (const text of texts) reportText(text, inspection);
  for (const html of htmls) inspectWebPage(new TextEncoder().encode(html), inspection);
  for (const file of files) {
    if (!inspection.budget.take(PARTS)) return;
    if (isPageSource(file)) continue;
    if (file.filename === null) inspection.part(file.bytes);
    else if (!inspection.member({ name: file.filename, size: file.bytes.length, read: () => file.bytes })) return;
  }
}
