import { byteString } from "../../../message/charsets.ts";
import type { Inspection } from "../../inspection.ts";
import { UNPACKED_BYTES } from "../../limits.ts";
import { type Decrypt, openWithoutPassword } from "./encryption.ts";
import { FILTERS } from "./filters.ts";
import { type Allowance, Dict, Lexer, PdfString, Ref, type Value } from "./lexer.ts";
import { type PdfObject, scanObjects } from "./scan.ts";

const MAX_VALUES = 1_000_000;
const MAX_REFERENCE_HOPS = 16;
const MAX_FILTERS = 8;
const MAX_STREAMS = 2000;

const SKIPS = {
  size: {
    en: "the rest of a PDF too complex to read whole",
    fr: "la suite d'un PDF trop complexe pour être lu en entier",
  },
  page: { en: "the text and drawings of a very dense page", fr: "le texte et les tracés d'une page très dense" },
  damage: { en: "damaged PDF data", fr: "des données PDF endommagées" },
  filter: { en: "PDF data in an unsupported encoding", fr: "des données PDF dans un codage non pris en charge" },
  password: { en: "content protected by a password", fr: "un contenu protégé par mot de passe" },
};

/** Calls `visit` on a value and on all that is written inside it. The lexer bounds the depth. */
function walk(value: Value, visit: (value: Value) => void): void {
  visit(value);
  if (value instanceof Dict || Array.isArray(value)) { for (const item of value.values()) walk(item, visit); }
}

/** The objects of one PDF, decrypted, with those of its object streams. */
export class Document {
  /** Of every revision, nested ones too. */
  readonly dicts: Dict[] = [];
  readonly catalog: Dict | undefined;
  readonly isLocked: boolean;
  #revisions = new Map<number, Value[]>();
  #ciphered = new Map<Dict, (bytes: Uint8Array) => Uint8Array>();
  #allowance: Allowance = { values: MAX_VALUES };
  #streams = 0;
  #skips = new Set<string>();

  constructor(bytes: Uint8Array, readonly inspection: Inspection) {
    const { objects, trailers } = scanObjects(bytes, this.#allowance);
    for (const { id, value } of objects) this.#define(id, value);
    const trailer = trailers.findLast((dict) => dict.has("Encrypt"));
    const encrypt = this.dict(trailer, "Encrypt");
    const decrypt = encrypt && openWithoutPassword(this, { encrypt, id: this.list(trailer, "ID")[0] });
    this.isLocked = decrypt === null;
    if (this.isLocked) this.skip("password");
    else {
      for (const object of objects) this.#load(object, decrypt ?? undefined);
      if (!this.dicts.length) this.skip("damage");
    }
    if (this.#allowance.values < 0) this.skip("size");
    this.catalog = this.dict(trailers.findLast((dict) => dict.has("Root")), "Root") ??
      this.dicts.findLast((dict) => dict.get("Type") === "Catalog");
  }

  skip(reason: keyof typeof SKIPS): null {
    if (!this.#skips.has(reason)) this.inspection.skipped(SKIPS[reason]);
    this.#skips.add(reason);
    return null;
  }

  resolve(value: Value): Value {
    for (let hops = 0; value instanceof Ref; hops++) {
      value = hops < MAX_REFERENCE_HOPS ? this.#revisions.get(value.id)?.at(-1) : undefined;
    }
    return value;
  }

  get(owner: Value, key: string): Value {
    const dict = this.resolve(owner);
    return dict instanceof Dict ? this.resolve(dict.get(key)) : undefined;
  }

  dict(owner: Value, key: string): Dict | undefined {
    const value = this.get(owner, key);
    return value instanceof Dict ? value : undefined;
  }

  number(owner: Value, key: string): number | undefined {
    const value = this.get(owner, key);
    return typeof value === "number" ? value : undefined;
  }

  /** A lone value is a list of one. The items are not resolved. */
  list(owner: Value, key: string): Value[] {
    const value = this.get(owner, key);
    return Array.isArray(value) ? value : value === undefined ? [] : [value];
  }

  /** All that `roots` lead to, in any revision, through arrays and the given keys. Each is met once. */
  reach(roots: Value[], keys: string[] = []): Set<Value> {
    const found = new Set(roots);
    for (const value of found) {
      if (value instanceof Ref) found.add(this.#revisions.get(value.id));
      else if (value instanceof Dict) { for (const key of keys) found.add(value.get(key)); }
      else if (Array.isArray(value)) { for (const item of value) found.add(item); }
    }
    return found;
  }

  /** A stream's content; a JPEG stays a JPEG. Null, and reported, when it cannot be read. */
  read(dict: Dict): Uint8Array | null {
    const { budget } = this.inspection;
    const filters = this.list(dict, "Filter");
    if (++this.#streams > MAX_STREAMS || filters.length > MAX_FILTERS) return this.skip("size");
    let bytes = dict.stream ?? null;
    // Many pages may share one stream: each reading is work.
    if (!bytes || !budget.take(UNPACKED_BYTES, bytes.length)) return null;
    try {
      bytes = this.#ciphered.get(dict)?.(bytes) ?? bytes;
      for (let index = 0; bytes && index < filters.length; index++) {
        const name = this.resolve(filters[index]);
        if (name === "DCTDecode" || name === "DCT" || name === "Crypt") continue;
        const filter = FILTERS.get(name);
        if (!filter) return this.skip("filter");
        const parameters = this.list(dict, "DecodeParms")[index];
        bytes = filter(bytes, { budget, parameter: (key) => this.number(parameters, key) });
      }
      return bytes;
    } catch {
      return this.skip("damage");
    }
  }

  #define(id: number, value: Value): void {
    const revisions = this.#revisions.get(id);
    if (revisions) revisions.push(value);
    else this.#revisions.set(id, [value]);
  }

  /** Defines the object anew, so that it and packed objects of the same number take their order in the file. */
  #load(object: PdfObject, decrypt?: Decrypt): void {
    const { id, value } = object;
    if (this.#revisions.get(id)?.at(-1) !== value) this.#define(id, value);
    walk(value, (item) => {
      if (item instanceof Dict) this.dicts.push(item);
      else if (decrypt && item instanceof PdfString) item.decipher = (bytes) => decrypt(bytes, object, "StrF");
    });
    if (!(value instanceof Dict) || !value.stream) return;
    if (decrypt) this.#ciphered.set(value, (bytes) => decrypt(bytes, object, "StmF"));
    if (value.has("First") && value.has("N")) this.#unpack(value);
  }

  #unpack(stream: Dict): void {
    const bytes = this.#allowance.values < 0 ? null : this.read(stream);
    if (!bytes) return;
    const source = byteString(bytes);
    const first = this.number(stream, "First") ?? 0;
    const header = new Lexer(source.slice(0, first), this.#allowance);
    const entries: { id: number; start: number }[] = [];
    for (let id, offset; typeof (id = header.next()) === "number" && typeof (offset = header.next()) === "number";) {
      entries.push({ id, start: Math.max(first + offset, 0) });
    }
    entries.sort((a, b) => a.start - b.start).forEach(({ id, start }, index) => {
      const value = new Lexer(source.slice(start, entries[index + 1]?.start), this.#allowance).next();
      this.#load({ id, generation: 0, value });
    });
  }
}
