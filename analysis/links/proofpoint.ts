import { Buffer } from "node:buffer";
import { parameter, percentDecode, rawParameter } from "./encodings.ts";

const RUN_SYMBOLS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** Far more than a real URL loses; later markers stay as written. */
const MAX_RESTORED_BYTES = 8192;

/** The destination of a URL Defense link of any version, or "". */
export function decodeProofpoint(url: URL): string {
  const path = url.pathname;
  if (path === "/v1/url") return parameter(url, "u");
  if (path === "/v2/url") return percentDecode(rawParameter(url, "u").replaceAll("_", "/").replaceAll("-", "%"));
  return path.startsWith("/v3/__") ? decodeV3(url.href) : "";
}

/** `/v3/__<URL>__;<removed bytes>!!…`: `*` takes the next removed byte, `**` and a symbol a run of them. */
function decodeV3(href: string): string {
  const end = href.lastIndexOf("__;");
  if (end < 0) return "";
  const inner = href.slice(href.indexOf("/v3/__") + 6, end);
  const removed = Buffer.from(href.slice(end + 3).split("!", 1)[0], "base64").subarray(0, MAX_RESTORED_BYTES);
  const marker = /\*(?:\*([\w-]))?/g;
  let bytes = "";
  let copied = 0;
  let taken = 0;
  for (let match; taken < removed.length && (match = marker.exec(inner)); copied = marker.lastIndex) {
    let length = match[1] ? RUN_SYMBOLS.indexOf(match[1]) + 2 : 1;
    // A lone marker can stand for a whole multi-byte character.
    while (!match[1] && (removed[taken + length] & 0xc0) === 0x80) length++;
    bytes += inner.slice(copied, match.index) + removed.toString("latin1", taken, taken + length);
    taken += length;
  }
  return Buffer.from(bytes + inner.slice(copied), "latin1").toString();
}
