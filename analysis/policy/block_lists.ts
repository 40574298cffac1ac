import { normalizeHost, normalizeIp } from "../common/mod.ts";
import { bitsOf, blockEntries, blockKey, prefixKey } from "./block_keys.ts";
import { type EntryKind, pageOf, readEntry } from "./entries.ts";
import type { EstablishedDomains } from "./established.ts";
import { buildTable, HashTable, type Key, packEntries } from "./hash_table.ts";

/** Plain data, which workers share. */
export interface BlockList {
  name: string;
  table: ArrayBufferLike;
}

interface OpenLists {
  tables: { name: string; table: HashTable }[];
  /** By IP version, the lengths of the ranges that any list holds. */
  prefixes: Record<string, number[]>;
}

const NONE: readonly BlockList[] = [];
const opened = new WeakMap<readonly BlockList[], OpenLists>();

/** The server's block lists, for one analysis. Each lookup gives the name of a list that holds the value. */
export class BlockLists {
  readonly #lists: OpenLists;
  readonly #established?: EstablishedDomains;
  readonly #domains = new Map<string, string | null>();
  readonly #sites = new Map<string, boolean>();

  /** `established` spares the domains that became established after a list was stored. */
  constructor(lists: readonly BlockList[] = NONE, established?: EstablishedDomains) {
    if (!opened.has(lists)) opened.set(lists, open(lists));
    this.#lists = opened.get(lists)!;
    this.#established = established;
  }

  get isEmpty(): boolean {
    return this.#lists.tables.length === 0;
  }

  /** Takes a normalised host or IP address. A domain covers its subdomains, and a range its addresses. */
  listOf(kind: Exclude<EntryKind, "url">, value: string): string | null {
    if (this.isEmpty) return null;
    if (kind === "domain") return this.#listOfHost(value);
    if (kind === "ip") return this.#listOfIp(value);
    return this.#find(blockKey(kind, value.toLowerCase()));
  }

  /** Looks at URL entries only. One with no query matches its page with any. */
  listOfUrl(url: URL): string | null {
    if (this.isEmpty || !this.#hasUrls(url.hostname)) return null;
    const { page, query } = pageOf(url);
    return this.#find(blockKey("url", page)) ?? (query ? this.#find(blockKey("url", page + query)) : null);
  }

  #listOfHost(host: string): string | null {
    let list = this.#domains.get(host);
    if (list !== undefined) return list;
    list = null;
    for (let domain = host; list === null && domain.includes("."); domain = domain.slice(domain.indexOf(".") + 1)) {
      list = this.#find(blockKey("domain", domain));
      if (list !== null && this.#established?.holdsSite(domain)) list = null;
    }
    this.#domains.set(host, list);
    return list;
  }

  #listOfIp(ip: string): string | null {
    let list = this.#find(blockKey("ip", ip));
    const lengths = this.#lists.prefixes[ip.includes(":") ? "6" : "4"];
    if (list !== null || lengths.length === 0 || normalizeIp(ip) !== ip) return list;
    const bits = bitsOf(ip);
    for (const length of lengths) list ??= this.#find(blockKey("ip", `/${bits.slice(0, 1 + length)}`));
    return list;
  }

  #hasUrls(host: string): boolean {
    if (!this.#sites.has(host)) this.#sites.set(host, this.#find(blockKey("site", normalizeHost(host))) !== null);
    return this.#sites.get(host)!;
  }

  #find(key: Key): string | null {
    for (const { name, table } of this.#lists.tables) if (table.find(key) !== null) return name;
    return null;
  }
}

function open(lists: readonly BlockList[]): OpenLists {
  const tables = lists.map(({ name, table }) => ({ name, table: new HashTable(table) }));
  const lengthsOf = (version: string, width: number) =>
    [...Array(width).keys()].filter((length) =>
      tables.some(({ table }) => table.find(prefixKey(version, length)) !== null)
    );
  return { tables, prefixes: { 4: lengthsOf("4", 32), 6: lengthsOf("6", 128) } };
}

/** A list of these very values, with none spared. */
export function buildBlockList(name: string, values: readonly string[], date: Date = new Date(0)): BlockList {
  const entries = values.flatMap((value) => {
    const entry = readEntry(value);
    if (!entry) throw new RangeError(`Cannot block "${value}": it is no domain, URL, address or hash`);
    return blockEntries(entry);
  });
  return { name, table: buildTable(packEntries(BigUint64Array.from(entries)), date) };
}
