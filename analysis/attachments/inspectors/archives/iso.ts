/** Disc images: ECMA-119, with the Joliet names that Windows shows. */
import { Buffer } from "node:buffer";
import { asBuffer } from "../../../message/charsets.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { ENTRIES } from "../../limits.ts";
import { DAMAGED, type NamedMember, stored } from "./members.ts";

const SECTOR = 2048, FIRST_DESCRIPTOR = 16, MAX_DESCRIPTORS = 16;
const PRIMARY = 1, SUPPLEMENTARY = 2, ROOT_RECORD_AT = 156, NAME_AT = 33, FLAG_FOLDER = 2;
const MAX_PATH_LENGTH = 1024;
const UDF_SKIPPED = {
  en: "the UDF file system of this disc image was not read",
  fr: "le système de fichiers UDF de cette image disque n'a pas été lu",
};

function extentOf(record: Buffer): { start: number; size: number } {
  return { start: record.readUInt32LE(2) * SECTOR, size: record.readUInt32LE(10) };
}

function* records(folder: Buffer): Generator<Buffer> {
  for (let at = 0; at < folder.length;) {
    const record = folder.subarray(at, at + folder[at]);
    // Records do not cross sectors: zeros fill the rest.
    at += record.length > NAME_AT ? record.length : SECTOR - at % SECTOR;
    const isSelfOrParent = record[NAME_AT - 1] === 1 && record[NAME_AT] <= 1;
    if (record.length > NAME_AT && !isSelfOrParent) yield record;
  }
}

function nameOf(record: Buffer, isJoliet: boolean): string {
  const raw = record.subarray(NAME_AT, NAME_AT + record[NAME_AT - 1]);
  const name = isJoliet
    ? Buffer.from(raw.subarray(0, raw.length & ~1)).swap16().toString("utf16le")
    : raw.toString("latin1");
  return name.replace(/\.?;\d+$/, "");
}

function* files(
  image: Buffer,
  { descriptor, inspection }: { descriptor: Buffer; inspection: Inspection },
): Generator<NamedMember & { extent: string }> {
  const folders = [{ path: "", ...extentOf(descriptor.subarray(ROOT_RECORD_AT)) }];
  const visited = new Set<number>();
  // Honest folders do not overlap, so together they fit in the image.
  let room = image.length;
  for (const { path, start, size } of folders) {
    const folder = image.subarray(start, start + size);
    if (visited.has(start) || folder.length === 0 || folder.length > room || path.length > MAX_PATH_LENGTH) {
      inspection.skipped(DAMAGED);
      continue;
    }
    visited.add(start);
    room -= folder.length;
    for (const record of records(folder)) {
      const name = path + nameOf(record, descriptor[0] === SUPPLEMENTARY && descriptor[88] === 0x25);
      const { start, size } = extentOf(record);
      if (record[25] & FLAG_FOLDER) {
        if (!inspection.budget.take(ENTRIES)) return;
        folders.push({ path: `${name}/`, start, size });
        continue;
      }
      const data = image.subarray(start, start + size);
      if (data.length < size) inspection.skipped(DAMAGED);
      yield { name, size, extent: `${size && start}+${size}`, read: stored(data, inspection.budget) };
    }
  }
}

export const inspectIso: Inspector = (bytes, inspection) => {
  const image = asBuffer(bytes);
  const descriptors = Array.from(
    { length: MAX_DESCRIPTORS },
    (_, index) => image.subarray((FIRST_DESCRIPTOR + index) * SECTOR, (FIRST_DESCRIPTOR + index + 1) * SECTOR),
  );
  const mark = (descriptor: Buffer) => descriptor.toString("latin1", 1, 6);
  const trees = [SUPPLEMENTARY, PRIMARY].flatMap((type) =>
    descriptors.find((descriptor) => descriptor[0] === type && mark(descriptor) === "CD001") ?? []
  );
  // The trees mostly name the same files, but one may hold a file that the other lacks.
  let listed = new Set<string>();
  // Windows prefers UDF, whose files can differ from those of the other trees.
  if (descriptors.some((descriptor) => mark(descriptor).startsWith("NSR0"))) inspection.skipped(UDF_SKIPPED);
  else if (trees.length === 0) inspection.skipped(DAMAGED);
  for (const descriptor of trees) {
    const extents = new Set<string>();
    for (const { extent, ...member } of files(image, { descriptor, inspection })) {
      if (listed.has(extent)) continue;
      extents.add(extent);
      if (!inspection.member(member)) return;
    }
    listed = extents;
  }
};
