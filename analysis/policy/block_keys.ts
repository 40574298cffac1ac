/** How a block list's values become the entries of a `HashTable`. Stored lists depend on every line of this. */
import ipaddr from "ipaddr.js";
import { normalizeHost } from "../common/mod.ts";
import { type Entry, pageOf } from "./entries.ts";
import { ENTRY_BYTES, entryOf, type Key, TAG_MASK } from "./hash_table.ts";

/** `site` and `prefix` are hints, which spare lookups: a host that has URL entries, and a length that ranges have. */
const SEEDS = { domain: 1, url: 2, email: 3, ip: 4, hash: 5, site: 6, prefix: 7 };
type KeyKind = keyof typeof SEEDS;
const TAGS = { value: 0, hint: 1 };

/**
 * SHA-256 of each host and link would cost more than all else that the lists do. This hash can be made to collide, but
 * only by someone who writes a list, and who could name the other value outright.
 */
export function blockKey(kind: KeyKind, text: string): Key {
  let high = mix(SEEDS[kind]), low = mix(text.length ^ 0x9e3779b9);
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ text.charCodeAt(at), 0xcc9e2d51);
    high = (high << 15 | high >>> 17) + low | 0;
    low = Math.imul(low ^ high, 0x1b873593);
    low = low << 13 | low >>> 19;
  }
  high ^= mix(low);
  low ^= mix(high);
  return { high: (high ^ mix(low)) >>> 0, low: low >>> 0 };
}

/** MurmurHash3's finaliser. */
function mix(word: number): number {
  word = Math.imul(word ^ word >>> 16, 0x85ebca6b);
  word = Math.imul(word ^ word >>> 13, 0xc2b2ae35);
  return word ^ word >>> 16;
}

/** An address as its IP version, then its bits: a range is a prefix of this. */
export function bitsOf(ip: string): string {
  const bytes = ipaddr.parse(ip).toByteArray();
  return (bytes.length === 4 ? "4" : "6") + bytes.map((byte) => byte.toString(2).padStart(8, "0")).join("");
}

export function prefixKey(version: string, length: number): Key {
  return blockKey("prefix", `${version}/${length}`);
}

/** The entry of a value, then its hint if it needs one. */
export function blockEntries({ kind, value }: Entry): bigint[] {
  if (kind === "url") {
    const url = new URL(value), { page, query } = pageOf(url);
    return withHint(blockKey("url", page + query), blockKey("site", normalizeHost(url.hostname)));
  }
  if (kind === "ip" && value.includes("/")) {
    const [network, length] = value.split("/"), bits = bitsOf(network);
    return withHint(blockKey("ip", `/${bits.slice(0, 1 + Number(length))}`), prefixKey(bits[0], Number(length)));
  }
  return [entryOf(blockKey(kind, value), TAGS.value)];
}

/** How many of these packed entries are values. */
export function countBlocked(entries: Uint8Array): number {
  let count = 0;
  for (let last = ENTRY_BYTES - 1; last < entries.length; last += ENTRY_BYTES) {
    if ((entries[last] & TAG_MASK) === TAGS.value) count++;
  }
  return count;
}

function withHint(value: Key, hint: Key): bigint[] {
  return [entryOf(value, TAGS.value), entryOf(hint, TAGS.hint)];
}
