/**
 * Splits multipart/form-data (RFC 7578) into views of the body. The runtime's `formData()` would copy the file several
 * times, take any number of parts, and corrupt a file sent without a file name by decoding it as text.
 */
import type { Localized } from "../../lang.ts";
import { ApiError } from "../errors/api_error.ts";
import { parseHeaderValue } from "../http/header_value.ts";

const MAX_PARTS = 64;
const MAX_PART_HEADER_BYTES = 8 * 1024;
const DASH = 0x2d;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const BLANK_LINE = encoder.encode("\r\n\r\n");

export interface Part {
  name: string;
  filename: string | null;
  content: Uint8Array<ArrayBuffer>;
}

export function parseMultipart(body: Uint8Array<ArrayBuffer>, boundary: string | undefined): Part[] {
  if (!boundary) throw malformed({ en: "Content-Type has no boundary", fr: "Content-Type n'a pas de boundary" });
  const delimiter = encoder.encode(`\r\n--${boundary}`);
  const next = (from: number): number => {
    const found = indexOf(body.subarray(from), delimiter);
    if (found < 0) throw malformed({ en: "a boundary is missing", fr: "il manque un délimiteur" });
    return from + found;
  };

  // With no preamble, the first delimiter has no line break before it.
  const opening = delimiter.subarray(2);
  let at = opening.every((byte, i) => body[i] === byte) ? opening.length : next(0) + delimiter.length;
  const parts: Part[] = [];
  while (body[at] !== DASH || body[at + 1] !== DASH) {
    if (parts.length === MAX_PARTS) {
      throw malformed({ en: `it has more than ${MAX_PARTS} fields`, fr: `il compte plus de ${MAX_PARTS} champs` });
    }
    const end = next(at);
    parts.push(parsePart(body.subarray(at, end + 2)));
    at = end + delimiter.length;
  }
  return parts;
}

/** `part` keeps the line break before the next delimiter, which ends the headers of a part with no content. */
function parsePart(part: Uint8Array<ArrayBuffer>): Part {
  const headersEnd = indexOf(part.subarray(0, MAX_PART_HEADER_BYTES), BLANK_LINE);
  const headers = decoder.decode(part.subarray(0, Math.max(headersEnd, 0)));
  const { parameters } = parseHeaderValue(/^content-disposition:(.*)$/im.exec(headers)?.[1] ?? "");
  const name = parameters.get("name");
  if (name === undefined) {
    throw malformed({ en: "a field has no readable name", fr: "un champ n'a pas de nom lisible" });
  }
  return { name, filename: filenameOf(parameters), content: part.subarray(headersEnd + BLANK_LINE.length, -2) };
}

/** RFC 7578 forbids `filename*`, but .NET sends it, and it is then the exact one. */
function filenameOf(parameters: Map<string, string>): string | null {
  const extended = /^utf-8'[^']*'(.+)/i.exec(parameters.get("filename*") ?? "")?.[1];
  try {
    if (extended) return decodeURIComponent(extended);
  } catch {
    // A bad escape leaves the plain name.
  }
  return parameters.get("filename") || null;
}

/** Horspool's search. It stays linear because our needles are tiny or hold their first byte only once. */
function indexOf(haystack: Uint8Array, needle: Uint8Array): number {
  const last = needle.length - 1;
  const skip = new Int32Array(256).fill(needle.length);
  for (let i = 0; i < last; i++) skip[needle[i]] = last - i;
  for (let at = 0; at + last < haystack.length; at += skip[haystack[at + last]]) {
    let matched = 0;
    while (matched <= last && haystack[at + matched] === needle[matched]) matched++;
    if (matched > last) return at;
  }
  return -1;
}

function malformed({ en, fr }: Localized): ApiError {
  return new ApiError("invalid_parameter", {
    param: "file",
    message: { en: `The multipart form is malformed: ${en}.`, fr: `Le formulaire multipart est mal formé : ${fr}.` },
  });
}
