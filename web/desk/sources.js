// @ts-check
/** Turns files, folders, ZIPs and mbox files into the queue's messages, and names whatever gives none. */
import { splitMail } from "../../mailbox/mod.js";
import { Problem } from "./problem.js";
import { queue } from "./queue.js";
import { PastedText } from "./send.js";

/** Messages and unreadable files together. */
const MAX_QUEUED = 2000;
/** The server's own limit is usually lower, and it names that itself. */
const MAX_MESSAGE_MB = 64;
/** Of what ZIPs and mbox files give. Other files stay where they are. */
const MAX_UNPACKED_MB = 512;
const MAX_FOLDER_DEPTH = 32;
const READ_BYTES = 2 ** 20;
const MB = 2 ** 20;

const DESKTOP_LITTER = /(?:^|\/)(?:__MACOSX\/|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)/;
// deno-lint-ignore no-control-regex -- a file signature
const ZIP_START = /^PK(?:\x03\x04|\x05\x06)/;

const FULL = new Problem(
  `The queue is full at ${MAX_QUEUED} messages: this and what follows were not read. Clear the queue, or use the triage command.`,
  `La file est pleine à ${MAX_QUEUED} messages : ceci et la suite n’ont pas été lus. Videz la file, ou utilisez la commande triage.`,
);
const NO_ROOM = new Problem(
  `Over ${MAX_UNPACKED_MB} MB were unpacked: this and what follows were not read. Clear the queue, or use the triage command.`,
  `Plus de ${MAX_UNPACKED_MB} Mo ont été extraits : ceci et la suite n’ont pas été lus. Videz la file, ou utilisez la commande triage.`,
);
const EMPTY = new Problem("This message is empty.", "Ce message est vide.");
const NO_FILE = new Problem("It holds no file.", "Il ne contient aucun fichier.");
const TOO_LARGE = new Problem(`It is larger than ${MAX_MESSAGE_MB} MB.`, `Il dépasse ${MAX_MESSAGE_MB} Mo.`);
const TOO_DEEP = new Problem(
  `It is over ${MAX_FOLDER_DEPTH} folders deep.`,
  `Il est à plus de ${MAX_FOLDER_DEPTH} dossiers de profondeur.`,
);
const NESTED = new Problem(
  "A ZIP inside a ZIP is not opened. Unpack it first.",
  "Un ZIP dans un ZIP n’est pas ouvert. Décompressez-le d’abord.",
);
const UNREADABLE = new Problem("The browser could not read it.", "Le navigateur n’a pas pu le lire.");
const STOPPED = new Problem(
  "Stopped: this and what follows were not read.",
  "Arrêté : ceci et la suite n’ont pas été lus.",
);

/** @typedef {{ name: string, file: Blob } | { name: string, error: unknown }} Found */

/** What was copied into memory, unlike a file of the user's. */
class Unpacked extends Blob {}

/** One delivery of files. */
class Intake {
  #unpacked = queue.items.reduce((sum, { file }) => sum + (file instanceof Unpacked ? file.size : 0), 0);

  /** @param {File | FileSystemEntry | PastedText} source @param {string} name @returns {AsyncGenerator<Found>} */
  async *read(source, name, depth = 0) {
    if (DESKTOP_LITTER.test(name)) return;
    try {
      if (source instanceof Blob) yield* this.#readFile(source, name);
      else if (source.isFile) {
        const entry = /** @type {FileSystemFileEntry} */ (source);
        yield* this.#readFile(await new Promise((resolve, reject) => entry.file(resolve, reject)), name);
      } else {
        if (depth >= MAX_FOLDER_DEPTH) throw TOO_DEEP;
        for await (const entry of entriesOf(/** @type {FileSystemDirectoryEntry} */ (source))) {
          yield* this.read(entry, `${name}/${entry.name}`, depth + 1);
        }
      }
    } catch (error) {
      yield { name, error: error instanceof Problem ? error : UNREADABLE };
    }
  }

  /** @param {Blob} file @param {string} name @returns {AsyncGenerator<Found>} */
  async *#readFile(file, name) {
    if (file.size === 0) throw EMPTY;
    const start = file instanceof PastedText ? "" : await file.slice(0, "From ".length).text();
    if (ZIP_START.test(start)) yield* this.#readZip(file, name);
    else if (start === "From ") yield* this.#split(chunksOf(file), name);
    else if (file.size > MAX_MESSAGE_MB * MB) throw TOO_LARGE;
    else yield { name, file };
  }

  /** @param {Blob} zip @param {string} zipName @returns {AsyncGenerator<Found>} */
  async *#readZip(zip, zipName) {
    const { membersOf } = await import("./zip.js");
    for await (const { path, chunks } of membersOf(zip)) {
      const name = `${zipName}/${path}`;
      try {
        if (!DESKTOP_LITTER.test(path)) yield* this.#split(chunks, name);
      } catch (error) {
        yield { name, error };
      }
    }
  }

  /** @param {AsyncIterable<Uint8Array>} chunks @param {string} sourceName @returns {AsyncGenerator<Found>} */
  async *#split(chunks, sourceName) {
    for await (const mail of splitMail(this.#counted(chunks), { name: sourceName, maxBytes: MAX_MESSAGE_MB * MB })) {
      const { name } = mail;
      if ("error" in mail) yield { name, error: mail.error instanceof RangeError ? TOO_LARGE : EMPTY };
      else if (ZIP_START.test(String.fromCharCode(...mail.bytes.subarray(0, 4)))) yield { name, error: NESTED };
      else yield { name, file: new Unpacked([mail.bytes]) };
    }
  }

  /** @param {AsyncIterable<Uint8Array>} chunks */
  async *#counted(chunks) {
    for await (const chunk of chunks) {
      if ((this.#unpacked += chunk.length) > MAX_UNPACKED_MB * MB) throw NO_ROOM;
      yield chunk;
    }
  }
}

/** @param {Blob} file */
async function* chunksOf(file) {
  for (let at = 0; at < file.size; at += READ_BYTES) {
    yield new Uint8Array(await file.slice(at, at + READ_BYTES).arrayBuffer());
  }
}

/** A reader gives a hundred at a time. @param {FileSystemDirectoryEntry} folder */
async function* entriesOf(folder) {
  const reader = folder.createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries; (entries = await next()).length > 0;) yield* entries;
}

/** @typedef {{ name: string, source: File | FileSystemEntry | PastedText }} Given */

/** @param {Given[]} given @returns {AsyncGenerator<Found>} */
async function* findAll(given) {
  const intake = new Intake();
  for (const { name, source } of given) {
    let isEmpty = true;
    for await (const found of intake.read(source, name)) {
      isEmpty = false;
      yield found;
    }
    if (isEmpty && !DESKTOP_LITTER.test(name)) yield { name, error: NO_FILE };
  }
}

/** @param {Given[]} given */
async function take(given) {
  const { signal } = queue.intake, { items } = queue, added = [];
  for await (const found of findAll(given)) {
    if (signal.aborted) return items === queue.items ? queue.refuse(found.name, STOPPED) : undefined;
    if (items.length + queue.unreadable.length >= MAX_QUEUED) return queue.refuse(found.name, FULL);
    if ("file" in found) added.push(queue.add(found.name, found.file));
    else {
      queue.refuse(found.name, found.error);
      if (found.error === NO_ROOM) return;
    }
  }
  if (added.length === 1) queue.open({ item: added[0] });
}

/** @param {(File | FileSystemEntry)[]} sources */
export function takeFiles(sources) {
  return take(
    sources.map((source) => ({ name: source instanceof File && source.webkitRelativePath || source.name, source })),
  );
}

/** @param {string} text */
export function takeText(text) {
  return take([{ name: "pasted.eml", source: new PastedText([text.trim() && text]) }]);
}
