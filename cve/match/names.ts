import { setImmediate } from "node:timers/promises";
import type { AffectedProduct } from "../record/affected.ts";
import { editionsIn, productKeyOf, usualNamesOf, vendorKeyOf, withoutVendor, wordsOf } from "./spelling.ts";

/** Read between two turns of the event loop. */
const NAMES_PER_TURN = 2000;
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

/** Finds names by their keys. It is derived from the texts when first asked, so an import never pays for it. */
export class Names {
  #texts: readonly string[];
  /** Text 0 is the empty one. */
  #read = 1;
  #byKey = new Map<string, Name[]>();
  #byLine = new Map<string, Edition[]>();
  #byVendor = new Map<string, Name[]>();
  #byInitials = new Map<string, Name[]>();
  #vendorKeys = new Map<string, string>();

  /** `texts` may grow. */
  constructor(texts: readonly string[]) {
    this.#texts = texts;
  }

  /** Takes in the texts that are new. */
  async update(): Promise<void> {
    while (this.#read < this.#texts.length) {
      this.#add(this.#read++);
      if (this.#read % NAMES_PER_TURN === 0) await setImmediate();
    }
  }

  /** With or without the vendor in front. */
  called(key: string): readonly Name[] {
    return this.#byKey.get(key) ?? [];
  }

  editionsOf(line: string): readonly Edition[] {
    return this.#byLine.get(line) ?? [];
  }

  ofVendor(vendor: string): readonly Name[] {
    return this.#byVendor.get(vendor) ?? [];
  }

  startingLike(key: string): readonly Name[] {
    return this.#byInitials.get(key.slice(0, INITIALS)) ?? [];
  }

  #add(number: number): void {
    const [kind, vendorText, product, alias] = this.#texts[number].split(SEPARATOR);
    let vendor = this.#vendorKeys.get(vendorText);
    if (vendor === undefined) this.#vendorKeys.set(vendorText, vendor = vendorKeyOf(vendorText));
    const words = wordsOf(alias ?? product), key = productKeyOf(words, vendor);
    if (!key) return;
    const ownWords = withoutVendor(words, vendor);
    const name = {
      number,
      kind,
      label: `${vendorText}:${product}`,
      vendor,
      key,
      hasVendorInFront: ownWords !== words,
    } as Name;
    file(this.#byKey, key, name);
    if (vendor) file(this.#byKey, vendor + key, name);
    for (const usual of usualNamesOf(vendor, key)) {
      for (const each of [usual, vendor + usual]) file(this.#byKey, each, name);
    }
    if (kind === "package") return;
    for (const { line, edition } of editionsIn(ownWords)) {
      for (const each of vendor ? [line, vendor + line] : [line]) file(this.#byLine, each, { name, line, edition });
    }
    file(this.#byVendor, vendor, name);
    file(this.#byInitials, key.slice(0, INITIALS), name);
  }
}

function file<T>(lists: Map<string, T[]>, key: string, item: T): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
