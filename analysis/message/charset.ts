// deno-lint-ignore-file no-control-regex -- ISO 2022 shifts with an escape
/** The charset of a part, where its Content-Type is not the last word. */
import { Buffer } from "node:buffer";
import { byteString, decoderOf, stringBytes } from "../bytes/mod.ts";
import type { MimePart } from "./mime_parts.ts";
import { decodeTransfer } from "./transfer_encodings.ts";

const NON_ASCII = /[\x80-\xff]/;
/** How quoted-printable, UTF-7 and ISO 2022 start to spell other characters in ASCII. */
const ESCAPE = /[=+\x1b]/;
/** No charset gives more UTF-8 for one byte. */
const MAX_GROWTH = 3;

/** The charset that an HTML part names for itself, found as browsers do: by a scan of its first bytes. */
export function metaCharset(html: Uint8Array): string | null {
  const label = /charset\s{0,9}=[\s"']{0,9}([\w-]{1,40})/i.exec(byteString(html.subarray(0, 1024)))?.[1];
  // A label that could be read as ASCII is not UTF-16.
  return label && !/^(?:utf-?16|unicode)/i.test(label) ? label : null;
}

/**
 * For a message that came as text. What is not ASCII is already characters, held in UTF-8, and only what is spelled in
 * ASCII is still in the declared charset. A text part that has both is rewritten in UTF-8.
 */
export function keepCharacters(part: MimePart): void {
  const { body, encoding, contentType } = part;
  if (/base64|uue/.test(encoding)) return;
  part.isText = !encoding.includes("quoted-printable");
  // A multipart without children is read as text, and so are stray header lines where there is no body.
  const isRead = /^(?:text|multipart)\//.test(contentType) && !part.hasChildren;
  if (!isRead || !NON_ASCII.test(body.trim() ? body : part.lines.join(""))) return;
  const declared = part.charset ?? (contentType === "text/html" ? metaCharset(stringBytes(body.slice(0, 1024))) : null);
  const decode = decoderOf(/^utf-?(?:16|32)/i.test(declared ?? "") ? null : declared);
  const out = Buffer.allocUnsafe(MAX_GROWTH * body.length);
  let size = 0, copied = 0;
  const copyUpTo = (end: number) => {
    while (copied < end) out[size++] = body.charCodeAt(copied++);
  };
  for (const { 0: run, index } of body.matchAll(/[^\x80-\xff]+/g)) {
    if (!ESCAPE.test(run)) continue;
    copyUpTo(index);
    copied += run.length;
    // The full stop keeps a last "=" from being taken for a soft line break.
    const stop = copied < body.length ? "." : "";
    const text = decode(decodeTransfer(run + stop, encoding));
    size += out.write(stop ? text.replace(/\.$/, "") : text, size);
  }
  copyUpTo(body.length);
  Object.assign(part, { body: byteString(out.subarray(0, size)), encoding: "", charset: "utf-8" });
}
