/** The values of policies and block lists, read as people write them: in any case, defanged, or with a wildcard. */
import ipaddr from "ipaddr.js";
import { MAX_HOST_LENGTH, normalizeHost, normalizeIp } from "../common/mod.ts";

/** An `ip` may be a CIDR range. A `hash` is an MD5, a SHA-1 or a SHA-256. */
export type EntryKind = "domain" | "url" | "email" | "ip" | "hash";

export interface Entry {
  kind: EntryKind;
  value: string;
}

export const MAX_ENTRY_LENGTH = 4096;

const HASH = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/i;
const DOMAIN = /^(?:[a-z\d_-]{1,63}\.)+(?:[a-z][a-z\d-]{1,62})$/;
const MAILBOX = /^(?:mailto:)?<?([^\s@<>/]{1,64})@([^\s@<>/]+)>?$/i;
const WEB_SCHEME = /^(?:https?|ftp):\/\//i;

/** Null for text that is none of the kinds. */
export function readEntry(text: string): Entry | null {
  if (text.length > MAX_ENTRY_LENGTH) return null;
  const plain = refang(text.trim());
  if (HASH.test(plain)) return { kind: "hash", value: plain.toLowerCase() };
  const ip = readAddressRange(plain);
  if (ip) return { kind: "ip", value: ip };
  if (plain.includes("/")) return readUrl(plain);
  const mailbox = MAILBOX.exec(plain);
  const domain = readDomain(mailbox ? mailbox[2] : plain.replace(/^(?:\*?\.|\*?@)/, ""));
  if (!domain) return null;
  return mailbox
    ? { kind: "email", value: `${mailbox[1].toLowerCase()}@${domain}` }
    : { kind: "domain", value: domain };
}

/**
 * What is compared of a URL: its host, path and query. A page is the same under either scheme, with any fragment, and
 * with or without its last slash.
 */
export function pageOf({ hostname, port, pathname, search }: URL): { page: string; query: string } {
  return { page: `${normalizeHost(hostname)}${port && `:${port}`}${pathname.replace(/(?<=.)\/$/, "")}`, query: search };
}

function refang(text: string): string {
  return text.replace(/^h(?:xx|\*\*)p/i, "http").replace(/^fxp/i, "ftp").replaceAll("\\.", ".")
    .replace(/ ?[[({] ?(\.|dot|@|at|:|:\/\/|\/) ?[\])}] ?/gi, (_, mark: string) => MARKS[mark.toLowerCase()] ?? mark);
}

const MARKS: Record<string, string> = { dot: ".", at: "@" };

function readDomain(text: string): string | null {
  const host = normalizeHost(text);
  return host.length <= MAX_HOST_LENGTH && DOMAIN.test(host) ? host : null;
}

function readUrl(text: string): Entry | null {
  const hasScheme = WEB_SCHEME.test(text), url = URL.parse(hasScheme ? text : `http://${text}`);
  if (!url || /\s/.test(text)) return null;
  // Without a scheme, an address and a number are a faulty range.
  const isHost = readDomain(url.hostname) || (normalizeIp(url.hostname) && (hasScheme || !/\/\d*$/.test(text)));
  return isHost ? { kind: "url", value: url.href } : null;
}

function readAddressRange(text: string): string | null {
  const [, written = text, bits] = /^([^/]+)\/(\d{1,3})$/.exec(text) ?? [];
  const ip = normalizeIp(written);
  if (!ip || bits === undefined) return ip;
  const width = ip.includes(":") ? 128 : 32;
  if (Number(bits) >= width) return Number(bits) === width ? ip : null;
  return `${(width === 32 ? ipaddr.IPv4 : ipaddr.IPv6).networkAddressFromCIDR(`${ip}/${bits}`)}/${Number(bits)}`;
}
