/** Holds matching to a plain reading of the ranges: NVD's own JSON, and every stored record. */
import { readCpe } from "../../cve/match/cpe.ts";
import { compareVersions, parseVersion } from "../../cve/match/versions.ts";
import type { CveRecord } from "../../cve/mod.ts";
import type { VersionRange } from "../../cve/record/affected.ts";
import type { CveStore } from "../../cve/store/mod.ts";

interface CpeMatch {
  vulnerable: boolean;
  criteria: string;
  versionStartIncluding?: string;
  versionStartExcluding?: string;
  versionEndIncluding?: string;
  versionEndExcluding?: string;
}

export interface NvdRecord {
  id: string;
  vulnStatus: string;
  configurations?: { nodes: { negate?: boolean; cpeMatch?: CpeMatch[] }[] }[];
}

export interface Pair {
  vendor: string;
  product: string;
  version: string;
}

type Stated = { id: string; range: VersionRange };

/** Null when the range cannot tell. */
function covers(
  { version: only, from, fromInclusive, to, toInclusive }: VersionRange,
  version: string,
): boolean | null {
  const [beside, after, before] = [only, from, to].map((end) => end ? compareVersions(version, end) : undefined);
  // The caller who says "6.0" has not said whether it is "6.0-sp1".
  if (beside && only!.includes("-") && compareVersions(version, only!.split("-", 1)[0]) === 0) return null;
  // Nor does "5.x" say which of its versions it means.
  if (only && /\.[x*]$/.test(only) && `${version}.`.startsWith(only.slice(0, -1))) return null;
  if (beside !== undefined) return beside === null ? null : beside === 0;
  if (after === null || before === null || (after === undefined && before === undefined)) return null;
  return (after === undefined || after > 0 || (after === 0 && !!fromInclusive)) &&
    (before === undefined || before < 0 || (before === 0 && !!toInclusive));
}

function toRange(match: CpeMatch, version: string | null): VersionRange {
  const from = match.versionStartIncluding ?? match.versionStartExcluding;
  const to = match.versionEndIncluding ?? match.versionEndExcluding;
  if (version) return { version };
  return { from, fromInclusive: !!match.versionStartIncluding, to, toInclusive: !!match.versionEndIncluding };
}

export class PlainRanges {
  /** By vendor and product, as JSON. */
  readonly #stated = new Map<string, Stated[]>();
  readonly #records: Map<string, CveRecord>;

  constructor(nvd: readonly NvdRecord[], records: readonly CveRecord[]) {
    this.#records = new Map(records.map((record) => [record.id, record]));
    for (const { id, configurations = [] } of nvd.filter(({ id }) => !this.#records.get(id)!.rejected)) {
      const nodes = configurations.flatMap(({ nodes }) => nodes).filter(({ negate }) => !negate);
      for (const match of nodes.flatMap(({ cpeMatch = [] }) => cpeMatch).filter(({ vulnerable }) => vulnerable)) {
        const { vendor, product, version } = readCpe(match.criteria)!, key = JSON.stringify([vendor, product]);
        if (!this.#stated.has(key)) this.#stated.set(key, []);
        this.#stated.get(key)!.push({ id, range: toRange(match, version) });
      }
    }
  }

  /** Versions on a range's ends, and one step to either side. A product is drawn as often as it has records. */
  *pairs(random: () => number): Generator<Pair> {
    const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];
    const keys = [...this.#stated].flatMap(([key, stated]) =>
      Array.from(new Set(stated.map(({ id }) => id)), () => key)
    );
    while (true) {
      const key = pick(keys), [vendor, product] = JSON.parse(key), { range } = pick(this.#stated.get(key)!);
      const end = pick([range.version, range.from, range.to].filter(Boolean)) ?? "";
      const version = end.replace(/\d+(?=\D*$)/, (last) => String(Math.max(0, Number(last) + pick([-1, 0, 0, 1]))));
      if (parseVersion(version)) yield { vendor, product, version };
    }
  }

  /** The faults of the answer, and how many records NVD says are affected. */
  async compare(store: CveStore, pair: Pair): Promise<{ faults: string[]; expected: number }> {
    const { results: [{ cves, total, products }] } = await store.match([{ ...pair, form: "cpe" }]);
    const stated = this.#stated.get(JSON.stringify([pair.vendor, pair.product]))!;
    const expected = new Set(stated.filter(({ range }) => covers(range, pair.version)).map(({ id }) => id));
    const listed = new Set(cves.map(({ id }) => id));
    const missing = total > cves.length ? total < expected.size ? ["some"] : [] : [...expected.difference(listed)];
    // What NVD does not say, an assigner must: for one of the named products, and surely if it is confirmed.
    const unfounded = cves.filter(({ id, certainty }) => {
      const readings = this.#rangesOf(id, { products, version: pair.version }).map((range) =>
        covers(range, pair.version)
      );
      return !expected.has(id) && !readings.includes(true) && (certainty === "confirmed" || !readings.includes(null));
    });
    const faults = [...missing.map((id) => `${id} is missing`), ...unfounded.map(({ id }) => `${id} is unfounded`)];
    return { faults, expected: expected.size };
  }

  /** A name that holds the version, as "Windows 10 Version 1809" does, has ranges of builds, which cannot tell. */
  #rangesOf(id: string, { products, version }: { products: string[]; version: string }): VersionRange[] {
    const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");
    const names = new Set(products.map((name) => plain(name.slice(name.indexOf(":") + 1))));
    return (this.#records.get(id)!.affected ?? [])
      .filter(({ product, aliases = [] }) => [product, ...aliases].some((name) => names.has(plain(name))))
      .flatMap(({ product, ranges }) => ranges.length && product.split(/[ _]/).at(-1) !== version ? ranges : [{}]);
  }
}
