import type { Buffer } from "node:buffer";
import type { Picture } from "./picture.ts";

const OS2_HEADER_BYTES = 12;

export function openBmp(file: Buffer): Picture {
  const isOs2 = file.readUInt32LE(14) === OS2_HEADER_BYTES;
  const width = isOs2 ? file.readUInt16LE(18) : file.readUInt32LE(18);
  const height = isOs2 ? file.readUInt16LE(20) : Math.abs(file.readInt32LE(22));
  return { width, height, memoryBytes: 5 * width * height, decode: () => file };
}
