/** A Maildir holds one message a file, in `new` and `cur`. Mail programs rename those files at any moment. */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { chunksOf } from "./chunks.ts";
import { type Mail, type Reading, wholeMail } from "../../mailbox/mod.js";

/** Unfinished deliveries, and the folders in which Courier, Dovecot and notmuch keep their indexes. */
const WORK_FOLDER = /^(?:tmp|courierimap\w+|xapian-indexes|fts-flatcurve|\.notmuch)$/;
const SAVED_MAIL = /\.(?:eml|emlx|msg|mbox|zip)$/i;
/** A delivery's name starts with its time, or ends with its flags. */
const DELIVERY_NAME = String.raw`(?:\d{9,}[._][^\\/]*|[^\\/]*[:;!]2,[A-Za-z]*)$`;
const DELIVERY = new RegExp(String.raw`(?:^|[\\/])(?:cur|new)[\\/]${DELIVERY_NAME}`);
const UNFINISHED = new RegExp(String.raw`(?:^|[\\/])tmp[\\/]\d{9,}\.[MPRV]\w+\.[^\\/]+$`);
const INDEX_NAME =
  /^(?:dovecot(?:-(?:uid|keywords|acl)|\.(?:index|list\.index|mailbox\.log)).*|maildir(?:folder|size)|subscriptions)$/;
/** Colons are not allowed on every file system. */
const FLAGS = /[:;!]2,[A-Za-z]*$/;

/** Copies lose their empty folders, so `new` may be missing. */
export function isMaildir(path: string): boolean {
  return existsSync(join(path, "cur")) && (existsSync(join(path, "new")) || existsSync(join(path, "tmp")));
}

export function isMessageFolder(path: string): boolean {
  return ["new", "cur"].includes(basename(path)) && isMaildir(dirname(path));
}

/** Each mail program leaves index files at the top of a Maildir, under names of its own. */
export function isBookkeeping({ name, isDirectory }: Deno.DirEntry): boolean {
  return isDirectory ? WORK_FOLDER.test(name) : !SAVED_MAIL.test(name);
}

/** Tells a Maildir's message by its path alone, as for a member of a ZIP. */
export function isDelivery(path: string): boolean {
  return DELIVERY.test(path) && !/\.(?:mbox|zip)$/i.test(path);
}

/** Tells a Maildir's index or unfinished delivery by its path alone. */
export function isStoreFile(path: string): boolean {
  return INDEX_NAME.test(basename(path)) || (UNFINISHED.test(path) && !SAVED_MAIL.test(path));
}

/** The message, unless it arrived before `since`. Mail servers keep the time of arrival as the file's own. */
export async function* readDelivery(path: string, options: Reading & { since?: Date }): AsyncGenerator<Mail> {
  using file = await Deno.open(path);
  const arrival = options.since && file.statSync().mtime;
  if (!arrival || arrival >= options.since!) yield await wholeMail(chunksOf(file), options);
}

/** The messages of one Maildir, each known by the part of its name that never changes. */
export class Maildir {
  #places = new Map<string, string>();

  constructor(readonly path: string) {}

  /** Paths such as `cur/1:2,S`. `new` is listed first, so a file that moves meanwhile is seen, and counts once. */
  async list(): Promise<string[]> {
    this.#places = new Map();
    for (const folder of ["new", "cur"].filter((name) => existsSync(join(this.path, name)))) {
      for await (const { name, isDirectory } of Deno.readDir(join(this.path, folder))) {
        if (!isDirectory && !name.startsWith(".")) this.#remember(join(folder, name));
      }
    }
    return [...this.#places.values()].sort();
  }

  /** Follows a message that was renamed since it was listed. */
  async *read(place: string, options: Reading & { since?: Date }): AsyncGenerator<Mail> {
    for (let current: string | undefined = place; current; current = await this.#findAgain(current)) {
      try {
        return yield* readDelivery(join(this.path, current), { ...options, name: join(options.name, current) });
      } catch (error) {
        if (!(error instanceof Deno.errors.NotFound)) throw error;
      }
    }
    throw new Error("The message was removed before it could be read.");
  }

  #remember(place: string): void {
    const id = idOf(place), other = this.#places.get(id);
    // Two files that both exist are two messages, even under one name.
    this.#places.set(other && existsSync(join(this.path, other)) ? place : id, place);
  }

  async #findAgain(missing: string): Promise<string | undefined> {
    if (this.#places.get(idOf(missing)) === missing) await this.list();
    const place = this.#places.get(idOf(missing));
    return place === missing ? undefined : place;
  }
}

function idOf(place: string): string {
  return basename(place).replace(FLAGS, "");
}
