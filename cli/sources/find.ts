import { join } from "node:path";
import { type Mail, splitMail } from "./mailbox.ts";
import { type Environment, resolveTyped } from "../paths.ts";

const MAILDIR_MESSAGE_FOLDERS = ["cur", "new"];
/** Unfinished deliveries, and the folders in which Courier, Dovecot and notmuch keep their indexes. */
const MAILDIR_WORK_FOLDER = /^(?:tmp|courierimap\w+|xapian-indexes|fts-flatcurve|\.notmuch)$/;
const SAVED_MAIL = /\.(?:eml|emlx|msg|mbox)$/i;

export interface FindOptions {
  environment: Environment;
  maxBytes: number;
  /** Leaves out the mail that arrived earlier. */
  since?: Date;
  /** Told how much of all the paths has been read, from 0 to 1, or null while that is unknown. Called often. */
  onProgress?: (fraction: number | null) => void;
}

/** Every message under the paths. */
export async function* findMail(paths: readonly string[], options: FindOptions): AsyncGenerator<Mail> {
  const { environment, maxBytes, since, onProgress } = options;
  if (since) throw new Error("--since needs an IMAP folder.");
  for (const [index, name] of paths.entries()) {
    const report = (fraction: number | null) =>
      onProgress?.(fraction === null ? null : (index + fraction) / paths.length);
    report(name === "-" ? null : 0);
    try {
      const path = resolveTyped(name, environment);
      if (name === "-") yield* splitMail(Deno.stdin.readable, { name: "stdin", maxBytes });
      else if ((await Deno.stat(path)).isDirectory) {
        yield* findMail((await listFolder(path)).map((entry) => join(name, entry)), { ...options, onProgress: report });
      } else yield* splitMail((await Deno.open(path)).readable, { name, maxBytes });
    } catch (error) {
      yield { name, error: error instanceof Deno.errors.NotFound ? new Error("No such file.") : error };
    }
  }
}

/** The entries that may hold mail. A link to a folder is not one, so no walk can loop. */
async function listFolder(path: string): Promise<string[]> {
  const entries = await Array.fromAsync(Deno.readDir(path));
  const isMaildir = MAILDIR_MESSAGE_FOLDERS.every((name) => entries.some((e) => e.isDirectory && e.name === name));
  const names = [];
  for (const entry of entries) {
    if (isMaildir && isBookkeeping(entry)) continue;
    if (entry.isSymlink ? await leadsToFile(join(path, entry.name)) : entry.isFile || entry.isDirectory) {
      names.push(entry.name);
    }
  }
  return names.sort();
}

/** A Maildir keeps its messages in folders. Each mail program leaves index files beside them, under names of its own. */
function isBookkeeping({ name, isDirectory }: Deno.DirEntry): boolean {
  return isDirectory ? MAILDIR_WORK_FOLDER.test(name) : !SAVED_MAIL.test(name);
}

/** A broken link counts, so that it is reported. */
function leadsToFile(link: string): Promise<boolean> {
  return Deno.stat(link).then(({ isFile }) => isFile, () => true);
}
