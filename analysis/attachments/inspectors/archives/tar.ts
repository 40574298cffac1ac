import { asBuffer, byteString, decodeText } from "../../../bytes/mod.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { listMembers } from "./listing.ts";
import { beforeNul, DAMAGED, type NamedMember, stored } from "./members.ts";

const BLOCK = 512, CHECKSUM_AT = 148, CHECKSUM_END = 156;
/** Folders, devices, pipes, and headers that describe no file. */
const NOT_FILES = "3456gV";

function text(field: Uint8Array): string {
  return decodeText(beforeNul(field), null);
}

/** Octal, or base 256 when the first bit is set. */
function number(field: Uint8Array): number {
  if (field[0] & 0x80) return field.subarray(1).reduce((sum, byte) => sum * 256 + byte, 0);
  return parseInt(byteString(field), 8) || 0;
}

/** Old archives have no magic, but all have this checksum. */
export function startsAsTar(bytes: Uint8Array): boolean {
  if (bytes.length < BLOCK || (bytes[CHECKSUM_END - 1] | 0x20) !== 0x20) return false;
  let sum = 0;
  for (let i = 0; i < BLOCK; i++) sum += i >= CHECKSUM_AT && i < CHECKSUM_END ? 0x20 : bytes[i];
  return sum === number(bytes.subarray(CHECKSUM_AT, CHECKSUM_END));
}

function headerName(header: Uint8Array): string {
  const prefix = asBuffer(header).toString("latin1", 257, 263) === "ustar\0" ? text(header.subarray(345, 500)) : "";
  return (prefix && `${prefix}/`) + text(header.subarray(0, 100));
}

function* files(bytes: Uint8Array, inspection: Inspection): Generator<NamedMember> {
  let longName: string | undefined;
  for (let at = 0; at < bytes.length;) {
    const header = bytes.subarray(at, at += BLOCK);
    if (header.every((byte) => byte === 0)) continue;
    const size = number(header.subarray(124, 136));
    if (!startsAsTar(header) || size < 0) return inspection.skipped(DAMAGED);
    const type = String.fromCharCode(header[156]), data = bytes.subarray(at, at + size);
    at += Math.ceil(size / BLOCK) * BLOCK;
    if (data.length < size) inspection.skipped(DAMAGED);
    if (type === "L") longName = text(data);
    else if (type === "x") longName = /^\d+ path=([^\n]*)/m.exec(text(data))?.[1] ?? longName;
    else if (type !== "K") {
      const name = longName ?? headerName(header);
      longName = undefined;
      if (NOT_FILES.includes(type) || (size === 0 && name.endsWith("/"))) continue;
      yield { name, size, read: stored(data, inspection.budget) };
    }
  }
}

export const inspectTar: Inspector = (bytes, inspection) => listMembers(files(bytes, inspection), inspection);
