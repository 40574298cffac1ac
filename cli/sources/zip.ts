/** The messages of a ZIP, one member at a time. A member's name is only ever text: nothing is written to disk. */
import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js";
import { messageOf } from "../terminal.ts";
import { type Mail, type Progress, type Reading, splitMail, wholeMail } from "../../mailbox/mod.js";
import { isDelivery, isStoreFile } from "./maildir.ts";
import { peekForZip } from "./zip_signature.ts";

/** Deflate reaches 1,032 to 1. An mbox of near copies stays well under this. */
const MAX_RATIO = 500;
/** Smaller members cost little, whatever their ratio. */
const MIN_BOMB_BYTES = 16 * 2 ** 20;
/** The list of members is read whole. This is room for over 300,000. */
const MAX_DIRECTORY_MB = 64;
const DESKTOP_LITTER = /(?:^|\/)(?:__MACOSX\/|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)/;

export interface Archive {
  size: number;
  read(offset: number, length: number): Uint8Array;
}

class ArchiveReader extends Reader<Archive> {
  readonly #archive: Archive;

  constructor(archive: Archive) {
    super(archive);
    this.#archive = archive;
    this.size = archive.size;
  }

  override readUint8Array(offset: number, wanted: number): Promise<Uint8Array> {
    const length = Math.max(0, Math.min(wanted, this.size - offset));
    if (length > MAX_DIRECTORY_MB * 2 ** 20) throw new Error(`Its list of members is over ${MAX_DIRECTORY_MB} MB`);
    return Promise.resolve(this.#archive.read(offset, length));
  }
}

export async function* readZip(
  archive: Archive,
  { name: zipName, maxBytes, onProgress }: Reading & { onProgress: Progress },
): AsyncGenerator<Mail> {
  let packedBytes = 0;
  for await (const entry of entriesOf(archive)) {
    const path = entry.filename.replaceAll("\\", "/"), name = `${zipName}/${path}`;
    if (entry.directory || path.endsWith("/") || DESKTOP_LITTER.test(path) || isStoreFile(path)) continue;
    const { compressedSize, uncompressedSize } = entry, before = packedBytes;
    try {
      if (entry.encrypted) throw new Error("The member is encrypted. Unpack it with its password first.");
      if (entry.symlink) throw new Error("The member is a link, which is not followed.");
      if (uncompressedSize > Math.max(MIN_BOMB_BYTES, compressedSize * MAX_RATIO)) {
        throw new Error(`The member unpacks to over ${MAX_RATIO} times its size, as a ZIP bomb does.`);
      }
      if (before + compressedSize > archive.size) {
        throw new Error("The member is damaged, or shares its bytes with others as in a ZIP bomb.");
      }
      packedBytes += compressedSize;
      const onRead = (part: number) => onProgress((before + part * compressedSize) / archive.size);
      const { isZip, chunks } = await peekForZip(unpack(entry, onRead));
      if (isZip) {
        for await (const _ of chunks) throw new Error("A ZIP inside a ZIP is not opened. Unpack it first.");
      }
      if (isDelivery(path)) yield await wholeMail(chunks, { name, maxBytes });
      else yield* splitMail(chunks, { name, maxBytes });
    } catch (error) {
      yield { name, error };
    }
  }
}

async function* entriesOf(archive: Archive) {
  const reader = new ZipReader(new ArchiveReader(archive), {
    useWebWorkers: false,
    checkCrc32: true,
    filenameValidation: "tolerant",
  });
  try {
    yield* reader.getEntriesGenerator();
  } catch (error) {
    throw new Error(`The ZIP is damaged or cut short. ${messageOf(error)}.`);
  }
}

/** Ends only once the checksum has been found right. */
async function* unpack(entry: FileEntry, onRead: (fraction: number) => void): AsyncGenerator<Uint8Array> {
  let pipe!: TransformStreamDefaultController;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({ start: (given) => void (pipe = given) });
  const written = entry.getData(writable);
  written.catch((error) => pipe.error(error));
  let size = 0;
  try {
    for await (const chunk of readable) {
      size += chunk.length;
      if (size > entry.uncompressedSize) throw new Error("It is larger than it declares");
      onRead(size / (entry.uncompressedSize || 1));
      yield chunk;
    }
    await written;
  } catch (error) {
    throw new Error(`The member cannot be unpacked. ${messageOf(error)}.`);
  }
}
