/** Affected products from a CVE JSON 5 `affected` list, which NVD's records repeat. */
import { type AffectedProduct, conditional } from "../record/affected.ts";
import { spellingKey } from "../record/distinct_affected.ts";
import { readAssignerVersions } from "./assigner_versions.ts";
import { type CpeName, cpeRange, readCpe } from "./cpe_ranges.ts";
import { asArray, asObjects, type JsonObject } from "./loose_json.ts";
import { isUnaffected, readName } from "./record_fields.ts";
import { readSeries } from "./version_text.ts";

const ANY_PLATFORM = /^(?:all|any)\b/i;

/** A product may come more than once. */
export function readAffected(affected: unknown): AffectedProduct[] {
  return asObjects(affected).filter((entry) => !isUnaffected(entry)).flatMap(readEntry);
}

function readEntry(entry: JsonObject): AffectedProduct[] {
  const vendor = readName(entry.vendor), packageName = readName(entry.packageName), product = readName(entry.product);
  const cpes = asArray(entry.cpes).map(readCpe).filter((name) => name !== null);
  if (product && packageName && cpes.length > 0 && !isNamed(packageName, [product, ...cpes.map((c) => c.product)])) {
    return cpes.map((name) => distribution(name, product));
  }
  const isOnSomePlatforms = asArray(entry.platforms).map(readName).some((name) => name && !ANY_PLATFORM.test(name));
  const versions = readAssignerVersions(entry);
  const ranges = isOnSomePlatforms ? versions.map(conditional) : versions;
  const names = [product, packageName].filter(Boolean);
  const byCpe = Map.groupBy(cpes, ({ cpe }) => cpe);
  const products: AffectedProduct[] = [...byCpe].map(([cpe, same]) => ({
    vendor: same[0].vendor,
    product: same[0].product,
    cpe,
    ...byCpe.size === 1 && { aliases: names },
    ranges: ranges.length > 0 ? ranges : same.filter(({ version }) => version).map((name) => cpeRange(name)),
  }));
  if (byCpe.size === 1 || !names.length) return products;
  return [...products, {
    vendor,
    product: names[0],
    cpe: null,
    ...names.length > 1 && { aliases: [names[1]] },
    ranges,
  }];
}

function isNamed(packageName: string, names: readonly string[]): boolean {
  const key = spellingKey(packageName.slice(packageName.search(/[^:/]*$/)));
  return names.some((name) => spellingKey(name) === key);
}

/**
 * A product that ships the flawed package. The entry's versions are those of its own builds, with their backports:
 * they say nothing of the product's versions, nor of the package as its authors publish it.
 */
function distribution({ vendor, product, cpe, version }: CpeName, name: string): AffectedProduct {
  return { vendor, product, cpe, aliases: [name], ranges: [conditional(readSeries(`${version}.*`) ?? {})] };
}
