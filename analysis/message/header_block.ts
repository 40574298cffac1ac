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

/** The header fields of one message, in order. */
export class HeaderBlock {
  readonly fields: readonly HeaderField[];
  #byKey = new Map<string, HeaderField[]>();

  constructor(fields: readonly { name: string; value: string }[]) {
    this.fields = fields.map(({ name, value }, position) => ({ name, key: name.toLowerCase(), value, position }));
    for (const field of this.fields) if (!this.#byKey.get(field.key)?.push(field)) this.#byKey.set(field.key, [field]);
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
