import type { AffectedProduct } from "../record/affected.ts";
import { hashText } from "../search/tokenizer.ts";
import { editionsIn, productKeyOf, usualNamesOf, vendorKeyOf, withoutVendor, wordsOf } from "./spelling.ts";
import { HashChains, type SavedChains, TextTable } from "./tables.ts";

/** Names are only suggested for one that starts alike. */
const INITIALS = 2;
const SEPARATOR = "\0";

/** One way in which records name a product. */
export interface Name {
  number: number;
  /** `cpe` and `assigner` name the product itself. A `package` is another name that a record gave beside it. */
  kind: "cpe" | "assigner" | "package";
  /** `vendor:product`, as the records have it. */
  label: string;
  vendor: string;
  key: string;
  /** It is written with its vendor in front, which `key` leaves out. */
  hasVendorInFront: boolean;
}

/** A name that is that of a product line and one release of it. */
export interface Edition {
  name: Name;
  line: string;
  edition: string;
}

/** The texts under which the index files a record's product. `Names` reads them back. */
export function nameTextsOf({ vendor, product, cpe, aliases = [] }: AffectedProduct): string[] {
  const fields = cpe?.split(/(?<!\\):/).slice(3, 5).map((field) => field.replace(/\\(.)/g, "$1"));
  const own = fields?.length === 2 ? ["cpe", ...fields] : ["assigner", vendor, product];
  const isProductSpelledOtherwise = product !== own[2] && product.toLowerCase().replaceAll(" ", "_") !== own[2];
  const others = new Set(isProductSpelledOtherwise ? [product, ...aliases] : aliases);
  return [own, ...[...others].map((alias) => ["package", own[1], own[2], alias])]
    .map((parts) => parts.map((part) => part.replaceAll(SEPARATOR, " ")).join(SEPARATOR));
}

export interface SavedNames {
  texts: string[];
  keys: string[];
  vendors: string[];
  chains: SavedChains;
}

/** What a name is filed under is one of these, then a key. */
const BY = { key: "k", line: "l", vendor: "v", initials: "i" };

/** Numbers the names, and finds them by their keys. A name becomes an object only when it is first found. */
export class Names {
  #texts: TextTable;
  /** By name. Working them out again would take a new instance seconds. */
  #keys: string[];
  #vendors: string[];
  #chains: HashChains;
  #names = new Map<number, Name>();
  #editions = new Map<number, Edition[]>();

  constructor(saved?: SavedNames) {
    this.#texts = new TextTable(saved?.texts);
    this.#keys = saved?.keys ?? [""];
    this.#vendors = saved?.vendors ?? [""];
    this.#chains = new HashChains(saved?.chains);
  }

  /** `text` comes from `nameTextsOf`. */
  intern(text: string): number {
    const number = this.#texts.intern(text);
    if (number < this.#keys.length) return number;
    const { kind, vendorText, words } = this.#partsOf(number);
    const vendor = vendorKeyOf(vendorText), key = productKeyOf(words, vendor);
    this.#keys.push(key);
    this.#vendors.push(vendor);
    if (!key) return number;
    const places = keysOf(vendor, key).map((each) => BY.key + each);
    if (kind !== "package") {
      places.push(BY.vendor + vendor, BY.initials + key.slice(0, INITIALS));
      for (const { line } of editionsIn(withoutVendor(words, vendor))) {
        places.push(BY.line + line, BY.line + vendor + line);
      }
    }
    for (const hash of new Set(places.map(hashText))) this.#chains.add(hash, number);
    return number;
  }

  /** With or without the vendor in front. */
  called(key: string): Name[] {
    return this.#filedUnder(BY.key + key).filter((number) =>
      keysOf(this.#vendors[number], this.#keys[number]).includes(key)
    )
      .map((number) => this.at(number));
  }

  editionsOf(key: string): Edition[] {
    return this.#filedUnder(BY.line + key).flatMap((number) => this.#editionsAt(number))
      .filter(({ name, line }) => line === key || name.vendor + line === key);
  }

  ofVendor(vendor: string): Name[] {
    return this.#filedUnder(BY.vendor + vendor).filter((number) => this.#vendors[number] === vendor)
      .map((number) => this.at(number));
  }

  /** Thousands may, so they stay numbers. */
  startingLike(key: string): number[] {
    return this.#filedUnder(BY.initials + key.slice(0, INITIALS));
  }

  keyAt(number: number): string {
    return this.#keys[number];
  }

  vendorAt(number: number): string {
    return this.#vendors[number];
  }

  at(number: number): Name {
    let name = this.#names.get(number);
    if (name) return name;
    const { kind, vendorText, product, words } = this.#partsOf(number), vendor = this.#vendors[number];
    const hasVendorInFront = withoutVendor(words, vendor) !== words;
    name = { number, kind, label: `${vendorText}:${product}`, vendor, key: this.#keys[number], hasVendorInFront };
    this.#names.set(number, name);
    return name;
  }

  save(): SavedNames {
    return { texts: this.#texts.texts, keys: this.#keys, vendors: this.#vendors, chains: this.#chains.save() };
  }

  /** Rarely, also names whose place only has the same hash. */
  #filedUnder(place: string): number[] {
    return this.#chains.find(hashText(place));
  }

  #editionsAt(number: number): Edition[] {
    if (!this.#editions.has(number)) {
      const name = this.at(number), found = editionsIn(withoutVendor(this.#partsOf(number).words, name.vendor));
      this.#editions.set(number, found.map((edition) => ({ name, ...edition })));
    }
    return this.#editions.get(number)!;
  }

  #partsOf(number: number) {
    const [kind, vendorText, product, alias] = this.#texts.texts[number].split(SEPARATOR);
    return { kind: kind as Name["kind"], vendorText, product, words: wordsOf(alias ?? product) };
  }
}

function keysOf(vendor: string, key: string): string[] {
  return [key, ...usualNamesOf(vendor, key)].flatMap((each) => [each, vendor + each]);
}
