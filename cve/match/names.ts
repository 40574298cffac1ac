import { setImmediate } from "node:timers/promises";
import type { AffectedProduct } from "../record/affected.ts";
import { productKeyOf, splitEdition, vendorKeyOf, withoutVendor, wordsOf } from "./spelling.ts";

/** Read between two turns of the event loop. */
const NAMES_PER_TURN = 2000;
/** Names are only suggested for one that starts alike. */
const INITIALS = 3;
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
  /** Of a name that holds a release: the key without it, and the release. */
  line?: string;
  edition?: string;
  /** Of a package: the key of the product that it was listed with. */
  owner?: string;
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
  #byLine = new Map<string, Name[]>();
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

  editionsOf(line: string): readonly Name[] {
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
    const vendor = this.#vendorKeys.get(vendorText) ?? vendorKeyOf(vendorText);
    this.#vendorKeys.set(vendorText, vendor);
    const words = wordsOf(alias ?? product), key = productKeyOf(words, vendor);
    if (!key) return;
    const { line, edition } = splitEdition(withoutVendor(words, vendor)) ?? {};
    const owner = alias === undefined ? undefined : productKeyOf(wordsOf(product), vendor);
    const name = { number, kind, label: `${vendorText}:${product}`, vendor, key, line, edition, owner } as Name;
    for (const each of new Set([key, vendor + key, words.join("")])) file(this.#byKey, each, name);
    if (kind === "package") return;
    if (line) { for (const each of new Set([line, vendor + line])) file(this.#byLine, each, name); }
    file(this.#byVendor, vendor, name);
    file(this.#byInitials, key.slice(0, INITIALS), name);
  }
}

function file(names: Map<string, Name[]>, key: string, name: Name): void {
  if (!names.get(key)?.push(name)) names.set(key, [name]);
}
