import { join } from "node:path";
import { type Mail, splitMail } from "./mailbox.ts";
import { type Environment, resolveTyped } from "./paths.ts";

const MAILDIR_MESSAGE_FOLDERS = ["cur", "new"];
/** Unfinished deliveries, and the folders in which Courier, Dovecot and notmuch keep their indexes. */
const MAILDIR_WORK_FOLDER = /^(?:tmp|courierimap\w+|xapian-indexes|fts-flatcurve|\.notmuch)$/;
const SAVED_MAIL = /\.(?:eml|emlx|msg|mbox)$/i;

/** Every message under the paths. */
export async function* findMail(
  paths: readonly string[],
  options: { environment: Environment; maxBytes: number },
): AsyncGenerator<Mail> {
  const { environment, maxBytes } = options;
  for (const name of paths) {
    try {
      const path = resolveTyped(name, environment);
      if (name === "-") yield* splitMail(Deno.stdin.readable, { name: "stdin", maxBytes });
      else if ((await Deno.stat(path)).isDirectory) {
        yield* findMail((await listFolder(path)).map((entry) => join(name, entry)), options);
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
