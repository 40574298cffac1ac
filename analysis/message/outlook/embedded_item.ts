/** Saves a storage as a compound file of its own, as Outlook does with an embedded message or object. */
import { Buffer } from "node:buffer";
import CFB from "cfb";
import { asBuffer, type Storage } from "../../bytes/mod.ts";
import type { StreamReader } from "./properties.ts";

const STORAGE = 1, MAX_NAME_LENGTH = 31;
/** A black node with no left sibling, right sibling or child (MS-CFB §2.6.1). */
const UNLINKED = { color: 1, L: -1, R: -1, C: -1 };

/**
 * cfb writes a directory that is already linked as it is. Left to link one from its paths, it takes quadratic time:
 * seconds for 2,000 storages beside 20,000 streams.
 */
export function saveItem(item: Storage, read: StreamReader): Uint8Array {
  const file = CFB.utils.cfb_new({ CLSID: storedClassId(item) });
  const queue = [{ storage: item, parent: Object.assign(file.FileIndex[0], UNLINKED) }];
  for (const { storage, parent } of queue) {
    const names = [...new Set([...storage.storages.keys(), ...storage.streams.keys()])].sort(byEntryOrder);
    // From the last to the first: each becomes the first child, and the one before it its right sibling.
    for (const name of names.reverse()) {
      const inner = storage.storages.get(name), id = file.FileIndex.length;
      const bytes = inner ? null : read(storage.streams.get(name)!);
      const added = CFB.utils.cfb_add(file, `${id}`, bytes && asBuffer(bytes), { unsafe: true });
      const entry = Object.assign(added, UNLINKED, { name: name.slice(0, MAX_NAME_LENGTH), R: parent.C });
      parent.C = id;
      if (!inner) continue;
      queue.push({ storage: inner, parent: Object.assign(entry, { type: STORAGE, clsid: storedClassId(inner) }) });
    }
  }
  return CFB.write(file, { type: "buffer" });
}

function byEntryOrder(a: string, b: string): number {
  return a.length - b.length || (a.toUpperCase() < b.toUpperCase() ? -1 : 1);
}

/** In hex. The first three fields of a GUID are stored little-endian. */
function storedClassId({ clsid }: Storage): string {
  const bytes = Buffer.from(clsid.replaceAll("-", ""), "hex");
  bytes.subarray(0, 4).swap32();
  bytes.subarray(4, 8).swap16();
  return bytes.toString("hex");
}
