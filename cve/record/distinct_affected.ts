/** Lists each product of a record once, whatever its spellings, and each of its ranges once. */
import type { AffectedProduct, VersionRange } from "./affected.ts";

const COMPANY_WORDS =
  /(?:[\s,_]+(?:inc|incorporated|corp|corporation|co|company|ltd|limited|llc|gmbh|ag|s\.?a|software|foundation|project|team|systems|technologies|technology|networks)\.?){1,4}$/;
/** The kernel's own records name it after its vendor. */
const SYNONYMS = new Map([["linux:linux", "linux:kernel"]]);

/** The first spelling names the product, unless a later one comes with a CPE. Its arguments are left as they are. */
export function distinctAffected(products: readonly AffectedProduct[]): AffectedProduct[] {
  if (products.length < 2) return products.map((product) => join([product]));
  const groups: AffectedProduct[][] = [];
  const byName = new Map<string, AffectedProduct[]>();
  // Those that say the most come first, so that the others find them.
  for (const product of products.toSorted((a, b) => vagueness(a) - vagueness(b))) {
    const names = [product.product, ...product.aliases ?? []].map((name) => keyOf(product.vendor, name));
    let group = byName.get(names[0]) ?? (product.cpe ? undefined : names.map((n) => byName.get(n)).find(hasCpe));
    if (!group) groups.push(group = []);
    group.push(product);
    // Several products can ship one package, so only a CPE's other spellings draw others to it.
    for (const name of product.cpe ? names : [names[0]]) {
      for (const key of [name, name.slice(name.indexOf(":"))]) if (!byName.has(key)) byName.set(key, group);
    }
  }
  return groups.map(join);
}

/** Case and punctuation aside. A dot between digits counts: 1.1 is not 11. */
export function spellingKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}+#.]+|(?<!\d)\.|\.(?!\d)/gu, "");
}

function keyOf(vendor: string, product: string): string {
  const maker = spellingKey(vendor.toLowerCase().replace(COMPANY_WORDS, "")), name = spellingKey(product);
  const key = `${maker}:${name.startsWith(maker) && name.slice(maker.length) || name}`;
  return SYNONYMS.get(key) ?? key;
}

function vagueness({ cpe, vendor }: AffectedProduct): number {
  return cpe ? 0 : vendor ? 1 : 2;
}

function hasCpe(group: readonly AffectedProduct[] | undefined): boolean {
  return !!group?.[0].cpe;
}

function join(group: readonly AffectedProduct[]): AffectedProduct {
  const { vendor, product, cpe } = group[0];
  const ranges = distinctRanges(group.length === 1 ? group[0].ranges : group.flatMap(({ ranges }) => ranges));
  if (group.length === 1 && !group[0].aliases) return { vendor, product, cpe, ranges };
  const spellings = new Map<string, string>();
  for (const name of group.flatMap(({ product, aliases = [] }) => [product, ...aliases])) {
    const key = name.toLowerCase().replaceAll("_", " ");
    if (!spellings.has(key)) spellings.set(key, name);
  }
  const aliases = [...spellings.values()].slice(1);
  return { vendor, product, cpe, ...aliases.length > 0 && { aliases }, ranges };
}

/** A range that holds everywhere replaces its copy that holds under a condition. */
function distinctRanges(ranges: VersionRange[]): VersionRange[] {
  if (ranges.length < 2) return ranges;
  const byEnds = new Map<string, VersionRange>();
  for (const range of ranges) {
    const key = range.version ?? `${range.from} ${range.fromInclusive} ${range.to} ${range.toInclusive}`;
    const known = byEnds.get(key);
    if (!known || known.isConditional) byEnds.set(key, range);
  }
  return [...byEnds.values()];
}
