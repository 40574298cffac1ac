import { byteString } from "../../../bytes/mod.ts";
import type { Budget, Limit } from "../../../common/mod.ts";
import type { Inspection } from "../../inspection.ts";
import { UNPACKED_BYTES } from "../../limits.ts";
import { type Decrypt, openWithoutPassword, roundsToOpen } from "./encryption.ts";
import { FILTERS } from "./filters.ts";
import { type Allowance, Dict, Lexer, PdfString, Ref, type Value } from "./lexer.ts";
import { KEY_ROUNDS, OBJECT_VALUES, STREAMS } from "./limits.ts";
import { type PdfObject, scanObjects } from "./scan.ts";
import { EXCESSES, SKIPS } from "./skips.ts";

const MAX_REFERENCE_HOPS = 16;
const MAX_FILTERS = 8;
/** For each byte of the file. The best packed of honest files hold a few. */
const MAX_HONEST_DENSITY = 32;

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
  /** Locked when it needs a password, and unopened when the budget does not allow trying without one. */
  readonly state: "open" | "locked" | "unopened" = "open";
  #revisions = new Map<number, Value[]>();
  #ciphered = new Map<Dict, (bytes: Uint8Array) => Uint8Array>();
  #allowance: Allowance;
  /** What the file may still yield, of all that `charge` counts, and look honest. */
  #plausible: number;
  #skips = new Set<string>();

  constructor(bytes: Uint8Array, readonly inspection: Inspection) {
    const { budget } = inspection;
    this.#plausible = bytes.length * MAX_HONEST_DENSITY;
    this.#allowance = { values: budget.left(OBJECT_VALUES) };
    const { objects, trailers, isTangled } = scanObjects(bytes, this.#allowance);
    if (isTangled) this.skip("tangle");
    for (const { id, value } of objects) this.#define(id, value);
    const last = (key: string) => trailers.findLast((dict) => dict.has(key));
    const encrypt = this.dict(last("Encrypt"), "Encrypt");
    // Of the two trailers of a linearised file, only the first need be whole.
    const [id] = this.list(last("Encrypt")?.has("ID") ? last("Encrypt") : last("ID"), "ID");
    if (encrypt && !budget.take(KEY_ROUNDS, roundsToOpen(this, encrypt))) this.state = "unopened";
    else {
      const decrypt = encrypt && openWithoutPassword(this, { encrypt, id });
      if (decrypt === null) this.state = "locked";
      else for (const object of objects) this.#load(object, decrypt);
    }
    if (this.state === "locked") this.skip("password");
    else if (this.state === "open" && !this.dicts.length && this.#allowance.values >= 0) this.skip("damage");
    this.charge(OBJECT_VALUES, budget.left(OBJECT_VALUES) - this.#allowance.values);
    this.catalog = this.dict(last("Root"), "Root") ?? this.dicts.findLast((dict) => dict.get("Type") === "Catalog");
  }

  skip(reason: keyof typeof SKIPS): null {
    if (!this.#skips.has(reason)) this.inspection.skipped(SKIPS[reason], { excessive: EXCESSES.has(reason) });
    this.#skips.add(reason);
    return null;
  }

  /**
   * Spends as much of `amount` as is left, and returns that. A long document may honestly reach such a limit,
   * but a small file reaches it only when it is padded.
   */
  charge(limit: Limit, amount: number, budget: Budget = this.inspection.budget): number {
    const granted = budget.takeUpTo(limit, amount);
    this.#plausible -= granted;
    if (granted < amount && this.#plausible < 0) this.skip("padding");
    return granted;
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
  read(dict: Dict, budget: Budget = this.inspection.budget): Uint8Array | null {
    const filters = this.list(dict, "Filter");
    if (filters.length > MAX_FILTERS) return this.skip("tangle");
    let bytes = dict.stream ?? null;
    // Many pages may share one stream: each reading is work.
    if (!bytes || !budget.take(STREAMS) || !budget.take(UNPACKED_BYTES, bytes.length)) return null;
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
      else if (decrypt && item instanceof PdfString) {
        item.decipher = (bytes) =>
          this.inspection.budget.take(KEY_ROUNDS) ? decrypt(bytes, object, "StrF") : new Uint8Array();
      }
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
