import { Buffer } from "node:buffer";
import { unescape } from "node:querystring";

/** Decodes once, and leaves a malformed escape as written. */
export function percentDecode(text: string): string {
  if (!text.includes("%")) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return unescape(text);
  }
}

/** Accepts both alphabets, with or without padding. */
export function base64Decode(text: string): string {
  return Buffer.from(text, "base64").toString();
}

/** A query value still encoded: `URLSearchParams` would decode them all and turn base64's `+` into a space. */
export function rawParameter(url: URL, name: string): string {
  const query = url.search;
  const at = query.startsWith(`?${name}=`) ? 0 : query.indexOf(`&${name}=`);
  if (at < 0) return "";
  const end = query.indexOf("&", at + 1);
  return query.slice(at + name.length + 2, end < 0 ? undefined : end);
}

export function parameter(url: URL, name: string): string {
  return percentDecode(rawParameter(url, name));
}

/** A string field of a JSON object, or "" for anything else. */
export function jsonString(json: string, field: string): string {
  try {
    const value = JSON.parse(json)[field];
    return typeof value === "string" ? value : "";
  } catch {
    return "";
  }
}
