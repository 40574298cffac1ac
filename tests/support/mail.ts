/** Builds small invented messages. */
import { filePart, multipart, part } from "./mime.ts";

export { filePart, multipart, part };

const DEFAULT_HEADERS = {
  From: "Mara Quill <mara@sender.example>",
  To: "Ivo Tern <ivo@recipient.example>",
  Subject: "Notes from Tuesday",
  Date: "Tue, 06 Oct 2026 09:00:00 +0000",
  "Message-ID": "<n1@sender.example>",
};

/**
 * A whole message. `top` lines come first, as a receiver's would; a header set to null is left out;
 * `entity` replaces the body that `text`, `html` and `files` would make.
 */
export function mail({ top = [], headers = {}, text, html, files = [], entity } = {}) {
  const bodies = [
    text !== undefined && part("Content-Type: text/plain; charset=utf-8", text),
    html !== undefined && part("Content-Type: text/html; charset=utf-8", html),
  ].filter(Boolean);
  const body = bodies.length > 1
    ? multipart("alternative", bodies)
    : bodies[0] ?? part("Content-Type: text/plain", "See you on Thursday.\r\n");
  const lines = Object.entries({ ...DEFAULT_HEADERS, ...headers })
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}: ${value}`);
  const content = entity ?? (files.length ? multipart("mixed", [body, ...files.map(filePart)]) : body);
  return [...top, ...lines, content].join("\r\n");
}

export function toBytes(message) {
  return typeof message === "string" ? new TextEncoder().encode(message) : message;
}

export const OPTIONS = { id: "req_0", createdAt: "2026-10-06T09:00:00.000Z", filename: null, lang: "en", include: [] };
