/** Disc images: ECMA-119, with the Joliet names that Windows shows and the Rock Ridge names that Unix does. */
import { Buffer } from "node:buffer";
import { asBuffer } from "../../../bytes/mod.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { judgeName } from "../../names.ts";
import { admitName, reportMembers } from "./listing.ts";
import { DAMAGED, type NamedMember, stored } from "./members.ts";
import { rockRidgeName } from "./rock_ridge.ts";

const SECTOR = 2048, FIRST_DESCRIPTOR = 16, MAX_DESCRIPTORS = 16;
const PRIMARY = 1, SUPPLEMENTARY = 2, ROOT_RECORD_AT = 156, NAME_AT = 33, FLAG_FOLDER = 2;
const OVERLAPPING = {
  en: "folders that together are larger than the disc image",
  fr: "des dossiers qui, ensemble, dépassent la taille de l'image disque",
};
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

function nameOf(record: Buffer, { image, isJoliet }: { image: Buffer; isJoliet: boolean }): string {
  const end = NAME_AT + record[NAME_AT - 1], raw = record.subarray(NAME_AT, end);
  const spelt = isJoliet
    ? Buffer.from(raw.subarray(0, raw.length & ~1)).swap16().toString("utf16le")
    : raw.toString("latin1");
  const name = spelt.replace(/\.?;\d+$/, "");
  const unixName = isJoliet ? "" : rockRidgeName(record.subarray(end + end % 2), image);
  // Windows ignores Rock Ridge, so a harmless name there must not cover the one that it would run.
  return !unixName || (judgeName(name).dangerous && !judgeName(unixName).dangerous) ? name : unixName;
}

function* files(
  image: Buffer,
  { descriptor, inspection }: { descriptor: Buffer; inspection: Inspection },
): Generator<NamedMember & { extent: string }> {
  const folders = [{ path: "", ...extentOf(descriptor.subarray(ROOT_RECORD_AT)) }];
  const visited = new Set<string>(), isJoliet = descriptor[0] === SUPPLEMENTARY && descriptor[88] === 0x25;
  // Honest folders do not overlap, so together they fit in the image.
  let room = image.length;
  for (const { path, start, size } of folders) {
    const folder = image.subarray(start, start + size);
    if (visited.has(`${start}+${size}`) || folder.length === 0) {
      inspection.skipped(DAMAGED);
      continue;
    }
    if (folder.length > room) {
      inspection.skipped(OVERLAPPING, { excessive: true });
      continue;
    }
    visited.add(`${start}+${size}`);
    room -= folder.length;
    for (const record of records(folder)) {
      const name = admitName(path + nameOf(record, { image, isJoliet }), inspection.budget);
      if (name === null) return;
      const { start, size } = extentOf(record);
      if (record[25] & FLAG_FOLDER) {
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
  // Windows prefers UDF, whose files can differ from those of the other trees.
  if (descriptors.some((descriptor) => mark(descriptor).startsWith("NSR0"))) inspection.skipped(UDF_SKIPPED);
  else if (trees.length === 0) inspection.skipped(DAMAGED);
  // The trees mostly name the same files, but one may hold a file that the other lacks.
  const [first = [], second = []] = trees.map((descriptor) => [...files(image, { descriptor, inspection })]);
  const listed = new Set(first.map(({ extent }) => extent));
  reportMembers([...first, ...second.filter(({ extent }) => !listed.has(extent))], inspection);
};
