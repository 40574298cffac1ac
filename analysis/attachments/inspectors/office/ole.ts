import { beforeZero, byteString, Cursor, readCompoundFile, type Storage } from "../../../bytes/mod.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { UNPACKED_BYTES } from "../../limits.ts";
import { PARTS, reportEmbedded } from "../embedded.ts";
import { asListing } from "../link_lists.ts";
import { readPresentation, readWordDocument, readWorkbook } from "./legacy.ts";
import { reportEncrypted, reportHyperlink, reportLinkedObject } from "./marks.ts";
import { isVbaProject, mayHoldCode } from "./vba.ts";

const EQUATION_CLSIDS = new Set(["0002CE02-0000-0000-C000-000000000046", "00021700-0000-0000-C000-000000000046"]);
const URL_MONIKER = "\xe0\xc9\xea\x79\xf9\xba\xce\x11\x8c\x82\x00\xaa\x00\x4b\xa9\x0b";

export const inspectOle: Inspector = (bytes, inspection) => {
  const queue = [readCompoundFile(bytes)];
  for (const storage of queue) {
    if (!inspection.budget.take(PARTS)) return;
    for (const child of storage.storages.values()) queue.push(child);
    try {
      inspectStorage(storage, inspection);
    } catch {
      inspection.skipped({ en: "a damaged stream", fr: "un flux endommagé" });
    }
  }
};

function inspectStorage(storage: Storage, inspection: Inspection): void {
  // Office ignores the case of names.
  const streams = new Map([...storage.streams].map(([name, read]) => [name.toLowerCase(), read]));
  const stream = (name: string) => streams.get(name)?.();
  if (isVbaProject(storage) && mayHoldCode(storage, inspection.budget)) inspection.finding("macro", storage.name);
  if (EQUATION_CLSIDS.has(storage.clsid)) inspection.finding("equation_object", storage.clsid);
  else if (streams.has("equation native") && !byteString(stream("\x01compobj") ?? new Uint8Array()).includes("DSMT")) {
    // MathType (DSMT) writes a stream of the same name, for another program.
    inspection.finding("equation_object", "Equation Native");
  }
  if (streams.has("encryptedpackage")) reportEncrypted("EncryptedPackage", inspection);

  for (const [name, read] of streams) {
    if (name === "\x01ole") {
      for (const url of monikerUrls(read())) reportLinkedObject(url, inspection);
    } else if (name === "\x01ole10native") reportPackage(read().subarray(4), inspection);
    else if (name === "package" || name === "contents") reportEmbedded({ name: null, content: read() }, inspection);
    else if (name === "worddocument") readWordDocument(read(), { stream, inspection });
    else if (name === "powerpoint document") {
      if (streams.has("encryptedsummary")) reportEncrypted("EncryptedSummary", inspection);
      else readPresentation(read(), inspection);
    } else if (name === "workbook" || name === "book") {
      const listing = asListing(inspection);
      for (const url of monikerUrls(read())) reportHyperlink(url, listing);
      readWorkbook(read(), listing);
    }
  }
}

function* monikerUrls(bytes: Uint8Array): Generator<string> {
  const text = byteString(bytes);
  const cursor = new Cursor(bytes);
  for (let at; (at = text.indexOf(URL_MONIKER, cursor.at)) >= 0 && at + 20 <= bytes.length;) {
    cursor.at = at + URL_MONIKER.length;
    yield beforeZero(cursor.text(cursor.uint(4) >>> 1, true));
  }
}

/** A file wrapped by the Object Packager. Other programs keep their own data in the same place. */
export function reportPackage(native: Uint8Array, inspection: Inspection): void {
  if (native[0] !== 2 || native[1] !== 0) {
    if (inspection.budget.take(UNPACKED_BYTES, native.length)) inspection.part(native);
    return;
  }
  const cursor = new Cursor(native, 2);
  const [label, source] = [cursor.terminated(), cursor.terminated()];
  cursor.at += 2;
  const isEmbedded = cursor.uint(2) === 3;
  inspection.finding("embedded_object", label || source);
  if (!isEmbedded) return reportLinkedObject(source, inspection);
  // The label is free text. The file is opened under the name in its path.
  const path = beforeZero(cursor.text(cursor.uint(4))) || source;
  const content = cursor.upTo(cursor.uint(4));
  reportEmbedded({ name: path.slice(path.lastIndexOf("\\") + 1) || label || null, content }, inspection);
}
