/** What it takes to show a message as its reader saw it. Nothing here is sanitised. */
import { detectType } from "../attachments/mod.ts";
import { asBuffer } from "../bytes/mod.ts";
import { defangHost, defangUrl, truncate } from "../common/mod.ts";
import type { LinkFacts } from "../links/mod.ts";
import type { Message, MessageFile } from "../message/mod.ts";
import type { Preview } from "../schema.ts";

export const PREVIEW_LIMITS = {
  textLength: 200_000,
  htmlLength: 1_000_000,
  pictures: 100,
  pictureBytes: 2 * 1024 * 1024,
  linkCharacters: 500_000,
};
const MAX_DESTINATION_LENGTH = 2048;

/** What browsers draw. SVG is left out, since it is a document. */
const PICTURE_TYPES = new Set<string | null>(["png", "jpeg", "gif", "webp", "bmp"]);
const CID_URL = /\bcid:([^\s"'<>()]{1,998})/gi;

interface Bounded<T> {
  kept: T;
  isCut: boolean;
}

export function previewOf({ message, links }: { message: Message; links: readonly LinkFacts[] }): Preview {
  const text = joinBody(message.texts, PREVIEW_LIMITS.textLength);
  const html = joinBody(message.htmls, PREVIEW_LIMITS.htmlLength);
  const pictures = listPictures(message.files, html.kept ?? ""), destinations = listDestinations(links);
  return {
    text: text.kept,
    html: html.kept,
    pictures: pictures.kept,
    links: destinations.kept,
    truncated: [text, html, pictures, destinations].some(({ isCut }) => isCut),
  };
}

function joinBody(parts: string[], maxLength: number): Bounded<string | null> {
  const body = parts.join("\n");
  return { kept: parts.length ? truncate(body, maxLength) : null, isCut: body.length > maxLength };
}

function listPictures(files: MessageFile[], html: string): Bounded<Preview["pictures"]> {
  const wanted = new Set(html.matchAll(CID_URL).map(([, id]) => unescapeId(id).toLowerCase()));
  const kept: Preview["pictures"] = [];
  let room = PREVIEW_LIMITS.pictureBytes, isCut = false;
  for (const { contentId, bytes } of files) {
    const id = contentId?.replace(/^<|>$/g, "");
    // Of two parts with one id, the first is shown.
    if (!id || !wanted.delete(id.toLowerCase())) continue;
    const type = detectType(bytes);
    if (!PICTURE_TYPES.has(type)) continue;
    if (bytes.length > room || kept.length === PREVIEW_LIMITS.pictures) isCut = true;
    else {
      room -= bytes.length;
      kept.push({ content_id: id, data_url: `data:image/${type};base64,${asBuffer(bytes).toString("base64")}` });
    }
  }
  return { kept, isCut };
}

/** A `cid:` URL may escape the id's characters (RFC 2392 §2), which are ASCII. */
function unescapeId(id: string): string {
  return id.replace(/%[0-7][\da-f]/gi, decodeURIComponent);
}

function listDestinations(links: readonly LinkFacts[]): Bounded<Preview["links"]> {
  const show = ({ href }: URL) => defangUrl(truncate(href, MAX_DESTINATION_LENGTH));
  const all = links.filter(({ link }) => link.sources.includes("href") || link.sources.includes("text"))
    .map(({ link, landing, landingHost, destination }) => ({
      url: link.url,
      // Any site can put a trusted URL in its query, so that one is never given as the destination.
      destination: show(landing),
      host: defangHost(landingHost),
      onward: destination.href === landing.href ? null : show(destination),
      risk: link.risk,
    }));
  let room = PREVIEW_LIMITS.linkCharacters;
  const kept = all.filter((link) => (room -= JSON.stringify(link).length) >= 0);
  return { kept, isCut: kept.length < all.length };
}
