/** HTML, SVG and web archives. Their scripts are read as text, never run. */
import { Omissions } from "../../common/omissions.ts";
import { type HtmlFacts, scanHtml } from "../../html/mod.ts";
import { findTextLinks } from "../../links/mod.ts";
import { byteString, decodeText } from "../../message/charsets.ts";
import { parseMessage } from "../../message/mod.ts";
import { decodeBase64 } from "../../message/transfer_encodings.ts";
import type { Inspection } from "../inspection.ts";
import { MARKUP } from "../limits.ts";

/** A page with more to read than this is a document, whose scripts are most likely libraries. */
const MAX_THIN_PAGE_TEXT = 1500;
const MAX_REDIRECT_PAGE_TEXT = 300;
const MAX_DECODED_LITERALS = 20;
/** Longer ones are logs and exports, whose links nobody is asked to follow. */
const MAX_NOTE_BYTES = 16 * 1024;

const DECODES =
  /\b(?:atob|unescape|fromCharCode|decodeURIComponent|TextDecoder|Uint8Array|CryptoJS)\b|(?:\\x[\da-f]{2}){20}|_0x[\da-f]{4}/;
const EMITS =
  /\b(?:Blob|createObjectURL|msSave(?:OrOpen)?Blob|eval|Function|srcdoc|(?:inner|outer)HTML|document\.write(?:ln)?)\b|\.download\b|\[_0x/;
const NAVIGATES =
  /\blocation(?:\.href)?\s{0,4}=[^=]|\blocation\.(?:replace|assign)\b|\bwindow\.open\b|\[["']location["']\]/;
const BASE64_LITERAL = /["'`,]([A-Za-z\d+/]{16}[A-Za-z\d+/]*={0,2})/g;

/** The bytes behind a base64 `data:` URL. */
export function decodeDataUrl(url: string): Uint8Array | null {
  const comma = url.indexOf(",");
  return /;\s*base64\s*$/i.test(url.slice(0, Math.min(comma, 200))) ? decodeBase64(url.slice(comma + 1)) : null;
}

export function inspectWebPage(bytes: Uint8Array, inspection: Inspection): void {
  const { budget } = inspection;
  // The start of a page that does not fit is still read, or padding would hide all of it.
  const start = bytes.subarray(0, budget.left(MARKUP));
  if (!budget.take(MARKUP, bytes.length)) budget.take(MARKUP, start.length);
  const page = scanHtml(decodeText(start, null));
  inspection.text(page.text);
  for (const link of page.links) {
    inspection.link(link);
    if (/^\s*javascript:(?!\s*void)/i.test(link.raw)) inspection.finding("script", link.raw);
    else if (/^\s*data:(?!image\/)/i.test(link.raw) && link.source !== "css") inspectPayload(link.raw, inspection);
  }
  for (const { hasPassword, hasCard, action } of page.forms) {
    if (hasPassword || hasCard) inspection.finding("credential_form", action ?? "<input>");
  }
  inspectBehaviour(page, inspection);
  for (const url of page.dataImages) {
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

function inspectBehaviour({ active, text }: HtmlFacts, inspection: Inspection): void {
  for (const { kind, name, url } of active) {
    if (kind === "script" || kind === "handler") inspection.finding("script", url ?? name);
    else if (text.length < MAX_REDIRECT_PAGE_TEXT && url) inspection.finding("redirect", url);
  }
  if (text.length > MAX_THIN_PAGE_TEXT) return;
  const code = active.map((element) => element.code).join("\n");
  const decodes = DECODES.exec(code)?.[0], emits = decodes && EMITS.exec(code)?.[0];
  if (emits) inspection.finding("smuggling", `${decodes.slice(0, 20)} + ${emits}`);
  const navigates = text.length < MAX_REDIRECT_PAGE_TEXT && NAVIGATES.exec(code)?.[0];
  if (navigates) inspection.finding("redirect", navigates);
  const reportLinks = (source: string) => {
    for (const { raw } of findTextLinks(source)) {
      if (!raw.includes("//www.w3.org/")) inspection.link({ raw, source: navigates ? "refresh" : "text" });
    }
  };
  reportLinks(code.replaceAll("\\/", "/").replace(/["'`]/g, " "));
  if (!decodes) return;
  for (const [, literal] of code.matchAll(BASE64_LITERAL).take(MAX_DECODED_LITERALS)) {
    const payload = decodeBase64(literal), start = byteString(payload.subarray(0, 8));
    if (/^(?:http|www\.)/.test(start)) reportLinks(byteString(payload));
    else if (/^\s*</.test(start)) inspection.part(payload);
    else if (/^(?:MZ|PK|Rar!|7z|%PDF)/.test(start)) {
      inspection.member({
        name: null,
        size: payload.length,
        read: () => payload,
      });
    }
  }
}

export function inspectWebArchive(bytes: Uint8Array, inspection: Inspection): void {
  const { htmls, files } = parseMessage(bytes, { budget: inspection.budget, omissions: new Omissions() });
  for (const html of htmls) inspectWebPage(new TextEncoder().encode(html), inspection);
  for (const file of files) {
    if (file.filename === null) inspection.part(file.bytes);
    else if (!inspection.member({ name: file.filename, size: file.bytes.length, read: () => file.bytes })) return;
  }
}

export function inspectPlainText(bytes: Uint8Array, inspection: Inspection): void {
  if (bytes.length > MAX_NOTE_BYTES || !/\.(?:txt|iqy|vbs|js|ps1|bat|cmd|hta|wsf)$/i.test(inspection.name ?? "")) {
    return;
  }
  for (const link of findTextLinks(decodeText(bytes, null))) inspection.link(link);
}
