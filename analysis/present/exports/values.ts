/** Values in the form that STIX and MISP both accept. */
import { isIP } from "node:net";
import { domainToASCII } from "node:url";
import { MAX_HOST_LENGTH } from "../../common/mod.ts";
import type { Indicator } from "../../schema.ts";
import type { IndicatorType } from "../../vocabulary.ts";

const HOST = /^(?:[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?\.)+[a-z][a-z\d-]{0,61}[a-z\d]$/;
/** RFC 5322 §3.2.3, dot-atom. */
const LOCAL_PART = /^[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*$/;
const MAX_LOCAL_PART_LENGTH = 64;
/** MISP keeps a value in a column of 64 KiB. */
const MAX_URL_LENGTH = 65_535;
/** RFC 3986, appendix B. */
const URI_PARTS = /^([a-z][a-z\d+.-]*:)(?:\/\/([^/?#]*))?([^#]*)(?:#(.*))?$/is;
const AUTHORITY = /^(?:[\w.~!$&'()*+,;=:%-]*@)?(?:[\w.~!$&'()*+,;=-]+|\[[\da-f:]+\])(?::\d*)?$/i;
const NOT_IN_URI = /%(?![\da-f]{2})|[^\w.~!$&'()*+,;=:@/?%-]/giu;

export interface Item {
  type: IndicatorType;
  value: string;
  /** Where it was seen, the name of the file that a hash is of, or else the indicator's signal. */
  note: string;
  isIndicator: boolean;
  /** What else is known of the file that a SHA-256 is of. */
  file?: { name: string; size?: number; md5?: string | null; sha1?: string | null };
}

function encode(text: string): string {
  return text.toWellFormed().replace(NOT_IN_URI, encodeURIComponent);
}

/** Browsers leave brackets, pipes and stray percent signs raw, which RFC 3986 does not allow. */
function toUri(url: string): string | null {
  const [, scheme, authority, rest, fragment] = URI_PARTS.exec(url) ?? [];
  if (!scheme || url.length > MAX_URL_LENGTH) return null;
  const at = (authority ?? "").lastIndexOf("@") + 1;
  const server = authority && encode(authority.slice(0, at)) + authority.slice(at);
  if (server ? !AUTHORITY.test(server) : !/^[^?]/.test(rest)) return null;
  const uri = scheme + (server === undefined ? "" : `//${server}`) + encode(rest) +
    (fragment === undefined ? "" : `#${encode(fragment)}`);
  return uri.length > MAX_URL_LENGTH ? null : uri;
}

function toHost(name: string): string | null {
  if (name.length > MAX_HOST_LENGTH) return null;
  const host = /[^ -~]/.test(name) ? domainToASCII(name) : name.toLowerCase();
  return host.length <= MAX_HOST_LENGTH && HOST.test(host) ? host : null;
}

function toAddress(address: string): string | null {
  const at = address.lastIndexOf("@"), local = address.slice(0, at), host = toHost(address.slice(at + 1));
  return at > 0 && at <= MAX_LOCAL_PART_LENGTH && host && LOCAL_PART.test(local) ? `${local}@${host}` : null;
}

/** Null when no form of the value would be accepted. */
export function accepted(type: IndicatorType, value: string): string | null {
  if (type === "url") return toUri(value);
  if (type === "domain") return toHost(value);
  if (type === "email") return toAddress(value);
  return type === "ip" && !isIP(value) ? null : value;
}

/** Those that have an accepted form, each once. */
export function acceptedItems(items: readonly Item[]): Item[] {
  const byValue = new Map<string, Item>();
  for (const item of items) {
    const value = accepted(item.type, item.value);
    if (value && !byValue.has(value)) byValue.set(value, { ...item, value });
  }
  return [...byValue.values()];
}

export function itemOf({ type, value, signal }: Indicator): Item {
  return { type, value, note: signal, isIndicator: true };
}

/** MISP refuses a line break in most values, and a database a lone surrogate or a NUL. */
export function oneLine(text: string, maxLength: number): string {
  return text.slice(0, maxLength).toWellFormed().replace(/[\p{Cc}\s]+/gu, " ").trim();
}
