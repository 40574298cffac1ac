import { Buffer } from "node:buffer";

/** Hexadecimal data of the open destinations, end to end. */
export class Digits {
  #buffer: Buffer | undefined;
  length = 0;

  constructor(private capacity: number) {}

  add(text: string): void {
    this.#buffer ??= Buffer.alloc(this.capacity);
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= 48 && code <= 57) this.#buffer[this.length++] = code - 48;
      else if ((code | 32) >= 97 && (code | 32) <= 102) this.#buffer[this.length++] = (code | 32) - 87;
    }
  }

  addBytes(bytes: Uint8Array): void {
    this.#buffer ??= Buffer.alloc(this.capacity);
    for (let at = 0; at < bytes.length; at++) {
      this.#buffer[this.length++] = bytes[at] >> 4;
      this.#buffer[this.length++] = bytes[at] & 15;
    }
  }

  /** Word forgets half a byte at `\'hh`, which obfuscators use to shift other readers. */
  align(start: number): void {
    this.length -= (this.length - start) % 2;
  }

  take(start: number): Buffer {
    const digits = this.#buffer!, bytes = Buffer.alloc((this.length - start) >> 1);
    for (let at = 0; at < bytes.length; at++) bytes[at] = digits[start + 2 * at] << 4 | digits[start + 2 * at + 1];
    this.length = start;
    return bytes;
  }
}
