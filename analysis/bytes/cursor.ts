import type { Buffer } from "node:buffer";
import { asBuffer } from "./charsets.ts";

const CUT_SHORT = "The data is cut short";

/** Reads fields in turn. Past the end, `take`, `byte` and `uint` throw; `upTo` and text are cut short. */
export class Cursor {
  readonly bytes: Buffer;

  constructor(bytes: Uint8Array, public at = 0) {
    this.bytes = asBuffer(bytes);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  take(length: number): Buffer {
    if (!(length >= 0 && length <= this.left)) throw new Error(CUT_SHORT);
    return this.upTo(length);
  }

  upTo(length: number): Buffer {
    return this.bytes.subarray(this.at, this.at += length);
  }

  byte(): number {
    if (this.left <= 0) throw new Error(CUT_SHORT);
    return this.bytes[this.at++];
  }

  /** Little-endian. */
  uint(length: number): number {
    let value = 0;
    for (let i = 0, unit = 1; i < length; i++, unit *= 256) value += this.byte() * unit;
    return value;
  }

  text(characters: number, isWide = false): string {
    return isWide ? this.upTo(2 * characters).toString("utf16le") : this.upTo(characters).toString("latin1");
  }

  /** Narrow text that a zero ends. */
  terminated(): string {
    const end = this.bytes.indexOf(0, this.at);
    return beforeZero(this.text(end < 0 ? Math.max(this.left, 0) : end + 1 - this.at));
  }
}

export function beforeZero(text: string): string {
  return text.split("\0", 1)[0];
}
