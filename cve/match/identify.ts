/** Decides which of the names in the records a component goes by. */
import type { Component } from "./component.ts";
import type { Name } from "./names.ts";
import type { ProductIndex } from "./product_index.ts";
import { hasMajorJoinedOn, isGeneric, keyOf, productKeyOf, vendorKeyOf, wordsOf } from "./spelling.ts";

/** A name that more vendors than this use says too little without one. */
const MAX_NAMESAKES = 5;
/** The vendor with this share of a name's records is the one that people mean by it. */
const LEADING_SHARE = 2 / 3;
/** Of a package's name and of its namespace. Real ones have under ten. */
const MAX_PACKAGE_WORDS = 12;
/** Their namespace is who built the package, not who wrote it. */
const DISTRIBUTIONS = new Set(["deb", "rpm", "apk", "alpm"]);
/** Their namespace is part of the name: `@types/lodash` is not lodash. */
const SCOPED_ECOSYSTEMS = new Set(["npm", "composer", "golang", "github"]);

export interface Candidate {
  name: Name;
  /** False for a guess. */
  isSure: boolean;
  /** A namesake, or another product's package: it only counts in records that do not name the product itself. */
  isFallback?: boolean;
  /** The release, if the name is that of one release of the product. */
  edition?: string;
}

/** Empty for an unknown product. */
export function identify(index: ProductIndex, component: Component): Candidate[] {
  const found = component.form === "purl" ? byPackage(index, component) : byName(index, component);
  const best = new Map<Name, Candidate>();
  const weight = ({ isSure, isFallback }: Candidate) => Number(isSure) * 2 + Number(!isFallback);
  for (const candidate of found.sort((a, b) => weight(b) - weight(a))) {
    if (!best.has(candidate.name)) best.set(candidate.name, candidate);
  }
  return [...best.values()];
}

/** As a search means the names: a vendor rules the others out, and a name that many share stands for them all. */
export function filterBy(index: ProductIndex, names: { vendor?: string | null; product?: string | null }): Candidate[] {
  const vendor = vendorKeyOf(names.vendor ?? "");
  const all = (names: readonly Name[]) => names.map((name) => ({ name, isSure: false }));
  if (!names.product) return vendor ? all(index.names.ofVendor(vendor)) : [];
  if (vendor) return ofVendor(index, { vendor, key: productKeyOf(wordsOf(names.product), vendor) });
  const key = keyOf(names.product), found = ofAnyVendor(index, key);
  return found.length ? found : all(index.names.called(key));
}

function byName(index: ProductIndex, { vendor: vendorText, product, form }: Component): Candidate[] {
  const vendor = vendorKeyOf(vendorText ?? "");
  if (!vendor) return ofAnyVendor(index, keyOf(product));
  const found = ofVendor(index, { vendor, key: productKeyOf(wordsOf(product), vendor) });
  if (form === "cpe") {
    // NVD has `a_b` beside `ab`, and a record that gives both lists one.
    const label = keyOf(`${vendorText} ${product}`);
    return found.filter(({ name }) => name.kind !== "cpe" || keyOf(name.label) === label);
  }
  if (found.length) return found;
  // Products change hands, and people name a vendor in their own way.
  return ofAnyVendor(index, keyOf(product)).map(asFallback);
}

function byPackage(index: ProductIndex, { product, ecosystem = "", namespace = "" }: Component): Candidate[] {
  const words = wordsOf(product), key = words.join("");
  const scope = DISTRIBUTIONS.has(ecosystem) ? [] : namespace.split(/[./]/).filter(Boolean).slice(-MAX_PACKAGE_WORDS);
  if (!scope.length) return ofAnyVendor(index, key).map(asGuess);

  const found: Candidate[] = inUse(index, index.names.called(keyOf(namespace) + key))
    .map((name) => ({ name, isSure: true }));
  // `log4j-core` is a part of log4j, and so is whatever else `org.apache.logging.log4j` holds.
  const wholes = words.slice(0, MAX_PACKAGE_WORDS).map((_, count) => words.slice(0, count)).slice(1);
  wholes.push(wordsOf(scope.at(-1)!));
  for (const vendor of new Set(scope.map(vendorKeyOf).filter(Boolean))) {
    found.push(...ofVendor(index, { vendor, key: productKeyOf(words, vendor) }));
    for (const whole of wholes) {
      found.push(...ofVendor(index, { vendor, key: productKeyOf(whole, vendor) }).map(asGuess));
    }
  }
  if (found.length || SCOPED_ECOSYSTEMS.has(ecosystem)) return found;
  const byOwnName = ofAnyVendor(index, key);
  return (byOwnName.length ? byOwnName : ofAnyVendor(index, keyOf(scope.at(-1)!))).map(asGuess);
}

/** One vendor's product in all its spellings, with the names that add a release to it. */
function ofVendor(index: ProductIndex, { vendor, key }: { vendor: string; key: string }): Candidate[] {
  const isTheirs = (name: Name) => name.vendor === vendor && index.recordCount(name.number) > 0;
  const called = (key: string) => index.names.called(vendor + key).filter(isTheirs);
  const own = called(key);
  // Most of the flaws of "Log4j2" are filed under log4j.
  const line = own.length && hasMajorJoinedOn(key) ? called(key.slice(0, -1)) : [];
  const editions = index.names.editionsOf(vendor + key).filter(({ name }) => isTheirs(name));
  return [
    ...own.map((name) => ({ name, isSure: true })),
    ...line.map((name) => ({ name, isSure: false })),
    ...editions.map(({ name, edition }) => ({ name, isSure: false, edition })),
  ];
}

/** A vendor that has a product of some name. */
interface Maker {
  vendor: string;
  keys: Set<string>;
  records: number;
  /** It bears the name, or the name starts with it. */
  isEponymous: boolean;
  /** It never writes the name without its own in front, as in `jupyterlab-git`. */
  isQualified: boolean;
}

function ofAnyVendor(index: ProductIndex, key: string): Candidate[] {
  if (isGeneric(key)) return [];
  const called = inUse(index, index.names.called(key));
  const packages = called.filter(({ kind }) => kind === "package");
  const products = called.filter(({ kind }) => kind !== "package");
  const lines = index.names.editionsOf(key).map(({ name, line }) => ({ ...name, key: line }));
  const makers = makersOf(index, { key, names: products.length ? products : [...packages, ...inUse(index, lines)] });
  const records = makers.reduce((sum, maker) => sum + maker.records, 0);
  const leaders = makers.filter((maker) => maker.isEponymous || maker.records >= records * LEADING_SHARE);
  const namesakes = makers.filter((maker) => !leaders.includes(maker) && !(leaders.length && maker.isQualified));
  const isCrowded = namesakes.length > MAX_NAMESAKES;
  const productOf = ({ vendor, keys }: Maker) => [...keys].flatMap((key) => ofVendor(index, { vendor, key }));
  const found = leaders.flatMap((maker) => {
    // A distribution lists a package under versions of its own.
    const isPlain = maker.isEponymous || (!isCrowded && products.length > 0);
    return isPlain ? productOf(maker) : productOf(maker).map(asGuess);
  });
  if (!isCrowded) found.push(...namesakes.flatMap(productOf).map(leaders.length ? asFallback : asGuess));
  return found.length ? [...found, ...packages.map((name) => asFallback({ name, isSure: false }))] : [];
}

function makersOf(index: ProductIndex, { key, names }: { key: string; names: Name[] }): Maker[] {
  return [...Map.groupBy(names, ({ vendor }) => vendor)].map(([vendor, names]) => ({
    vendor,
    keys: new Set(names.map((name) => name.key)),
    records: names.reduce((sum, { number }) => sum + index.recordCount(number), 0),
    isEponymous: vendor !== "" && key.startsWith(vendor),
    isQualified: names.every(({ hasVendorInFront }) => hasVendorInFront),
  }));
}

function asFallback(candidate: Candidate): Candidate {
  return { ...candidate, isSure: false, isFallback: true };
}

function asGuess(candidate: Candidate): Candidate {
  return { ...candidate, isSure: false };
}

/** A name outlives the last record that used it. */
function inUse(index: ProductIndex, names: readonly Name[]): Name[] {
  return names.filter(({ number }) => index.recordCount(number) > 0);
}
