export interface HeaderField {
  /** As written. */
  name: string;
  /** The name in lower case. */
  key: string;
  /** Unfolded and trimmed. Encoded words (RFC 2047) are still encoded. */
  value: string;
  /** From 0 at the top. Relays prepend, so a lower position is nearer to the recipient. */
  position: number;
}

/** Turns a value as it was written into its `value`. */
type ValueReader = (written: string) => string;

/** Most fields, and the longest, are ones that nothing reads, so a value is worked out when first asked for. */
class Field implements HeaderField {
  readonly name: string;
  readonly key: string;
  readonly position: number;
  #value: string;
  #read: ValueReader | undefined;

  constructor({ name, value }: Pick<HeaderField, "name" | "value">, position: number, read?: ValueReader) {
    this.name = name;
    this.key = name.toLowerCase();
    this.position = position;
    this.#value = value;
    this.#read = read;
  }

  get value(): string {
    if (this.#read) this.#value = this.#read(this.#value);
    this.#read = undefined;
    return this.#value;
  }
}

/** The header fields of one message, in order. */
export class HeaderBlock {
  readonly fields: readonly HeaderField[];
  #byKey = new Map<string, HeaderField[]>();

  constructor(fields: readonly Pick<HeaderField, "name" | "value">[], read?: ValueReader) {
    this.fields = fields.map((field, position) => new Field(field, position, read));
    for (const field of this.fields) {
      const sameKey = this.#byKey.get(field.key);
      if (sameKey) sameKey.push(field);
      else this.#byKey.set(field.key, [field]);
    }
  }

  all(key: string): readonly HeaderField[] {
    return this.#byKey.get(key) ?? [];
  }

  first(key: string): string | null {
    return this.#byKey.get(key)?.[0].value ?? null;
  }

  has(key: string): boolean {
    return this.#byKey.has(key);
  }
}
