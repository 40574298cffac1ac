/** Reads fields in turn, and throws rather than pass the end. */
export class Cursor {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  get left(): number {
    return this.bytes.length - this.at;
  }

  take(length: number): Uint8Array {
    if (!(length >= 0 && length <= this.left)) throw new Error("The archive header is cut short");
    return this.bytes.subarray(this.at, this.at += length);
  }

  byte(): number {
    if (this.left <= 0) throw new Error("The archive header is cut short");
    return this.bytes[this.at++];
  }

  /** Little-endian. */
  uint(length: number): number {
    let value = 0;
    for (let i = 0; i < length; i++) value += this.byte() * 256 ** i;
    return value;
  }
}
