import type { Budget } from "../../../common/mod.ts";
import type { Inspector } from "../../inspection.ts";
import { inflate } from "../../inflate.ts";
import { guessDecoder } from "./code_pages.ts";
import { admitName, reportMembers } from "./listing.ts";
import { DAMAGED, type NamedMember, stored } from "./members.ts";
import { zipEntries, type ZipEntry } from "./zip_entries.ts";

const STORED = 0, DEFLATED = 8, EMPTY_ZIP_SIZE = 22, EMPTY_STREAM_SIZE = 2;
const MAX_COMPARED_FOLDERS = 8;

function toMember({ name, size, method, encrypted, packed }: ZipEntry, budget: Budget): NamedMember {
  if (encrypted || !packed || (method !== STORED && method !== DEFLATED)) return { name, size, encrypted };
  const read = method === STORED ? stored(packed, budget) : () => inflate(packed, { format: "raw", budget });
  return { name, size, encrypted, read };
}

/** A final slash or an attribute alone must not hide content. */
function isFolder({ name, size, packed, isMarkedFolder }: ZipEntry): boolean {
  if (size) return false;
  return name.endsWith("/") || name.endsWith("\\") || (!!isMarkedFolder && (packed?.length ?? 0) <= EMPTY_STREAM_SIZE);
}

/** The entries that the budget admits, with their names decoded. */
function listEntries(bytes: Uint8Array, budget: Budget): ZipEntry[] {
  const entries: ZipEntry[] = [];
  for (const entry of zipEntries(bytes)) {
    const name = admitName(entry.name, budget);
    if (name === null) break;
    // A name that was cut stays cut.
    entries.push(name === entry.name ? entry : { ...entry, name, legacyName: null });
  }
  const decode = guessDecoder(entries.map(({ legacyName }) => legacyName).filter((name) => name !== null));
  for (const entry of entries) if (entry.legacyName) entry.name = decode(entry.legacyName);
  return entries;
}

function filesAmong(entries: ZipEntry[], budget: Budget): NamedMember[] {
  return entries.filter((entry) => !isFolder(entry)).map((entry) => toMember(entry, budget));
}

/** The files of a ZIP, without its folders. */
export function readZip(bytes: Uint8Array, budget: Budget): Iterable<NamedMember> {
  return filesAmong(listEntries(bytes, budget), budget);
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
  const entries = listEntries(bytes, inspection.budget);
  reportMembers(filesAmong(entries, inspection.budget), inspection);
  if (entries.length === 0 && bytes.length > EMPTY_ZIP_SIZE) inspection.skipped(DAMAGED);
  const collision = findCollision(entries.map((entry) => isFolder(entry) ? `${entry.name}/` : entry.name));
  if (collision) inspection.finding("name_collision", collision);
};
