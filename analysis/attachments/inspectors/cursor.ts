import type { Buffer } from "node:buffer";
import { asBuffer } from "../../message/charsets.ts";

/** Reads little-endian fields in turn. A number past the end throws; bytes and text are cut short. */
export class Cursor {
  #bytes: Buffer;

  constructor(bytes: Uint8Array, public at = 0) {
    this.#bytes = asBuffer(bytes);
  }

  get left(): number {
    return this.#bytes.length - this.at;
  }

  number(size: 1 | 2 | 4): number {
    return this.bytes(size).readUIntLE(0, size);
  }

  bytes(length: number): Buffer {
    return this.#bytes.subarray(this.at, this.at += length);
  }

  text(characters: number, isWide = false): string {
    return isWide ? this.bytes(2 * characters).toString("utf16le") : this.bytes(characters).toString("latin1");
  }

  /** Narrow text that a zero ends. */
  terminated(): string {
    const end = this.#bytes.indexOf(0, this.at);
    return beforeZero(this.text(end < 0 ? Math.max(this.left, 0) : end + 1 - this.at));
  }
}

export function beforeZero(text: string): string {
  return text.split("\0", 1)[0];
}
