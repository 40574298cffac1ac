import type { Budget } from "../../../common/budget.ts";
import type { Inspector } from "../../inspection.ts";
import { inflate } from "../../inflate.ts";
import { ENTRIES, UNPACKED_BYTES } from "../../limits.ts";
import { DAMAGED, type NamedMember, stored } from "./members.ts";
import { zipEntries, type ZipEntry } from "./zip_entries.ts";

const STORED = 0, DEFLATED = 8, EMPTY_ZIP_SIZE = 22;
const MAX_COMPARED_FOLDERS = 8;

function unpackDeflated(packed: Uint8Array, budget: Budget): Uint8Array | null {
  // A long stream can unpack to nothing and be shared by every entry, so the larger side is charged.
  if (packed.length > budget.left(UNPACKED_BYTES)) {
    budget.refuse(UNPACKED_BYTES, { excessive: false });
    return null;
  }
  const bytes = inflate(packed, { format: "raw", budget });
  if (bytes && bytes.length < packed.length) budget.take(UNPACKED_BYTES, packed.length - bytes.length);
  return bytes;
}

function toMember({ name, size, method, encrypted, packed }: ZipEntry, budget: Budget): NamedMember {
  const member = { name, size, encrypted };
  if (encrypted || !packed) return member;
  if (method === STORED) return { ...member, read: stored(packed, budget) };
  return method === DEFLATED ? { ...member, read: () => unpackDeflated(packed, budget) } : member;
}

/** A final slash alone must not hide content. */
function isFolder({ name, size }: ZipEntry): boolean {
  return !size && (name.endsWith("/") || name.endsWith("\\"));
}

/** The files of a ZIP, without its folders. */
export function* readZip(bytes: Uint8Array, budget: Budget): Iterable<NamedMember> {
  for (const entry of zipEntries(bytes)) if (!isFolder(entry)) yield toMember(entry, budget);
}

/** A file that has the name of a folder, trailing spaces aside. */
function findCollision(names: string[]): string | undefined {
  const files = new Map<string, string>(), folders = new Set<string>();
  for (const name of names) {
    const segments = name.split(/[\\/]/, MAX_COMPARED_FOLDERS + 1).map((segment) => segment.trimEnd());
    for (let depth = 1; depth < segments.length; depth++) folders.add(segments.slice(0, depth).join("/"));
    if (segments.length <= MAX_COMPARED_FOLDERS && segments.at(-1)) files.set(segments.join("/"), name);
  }
  for (const [path, name] of files) if (folders.has(path)) return name;
}

export const inspectZip: Inspector = (bytes, inspection) => {
  const names = [];
  const maxNames = 2 * inspection.budget.left(ENTRIES) + 1;
  for (const entry of zipEntries(bytes)) {
    if (!isFolder(entry)) {
      names.push(entry.name);
      if (!inspection.member(toMember(entry, inspection.budget))) break;
    } else if (names.length < maxNames) names.push(entry.name);
  }
  if (names.length === 0 && bytes.length > EMPTY_ZIP_SIZE) inspection.skipped(DAMAGED);
  const collision = findCollision(names);
  if (collision) inspection.finding("name_collision", collision);
};
