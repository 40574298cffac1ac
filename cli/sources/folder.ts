import { basename, dirname, join } from "node:path";
import { readMailFile } from "./file.ts";
import type { Mail, Progress, Reading } from "../../mailbox/mod.js";
import { isBookkeeping, isMaildir, isMessageFolder, isStoreFile, Maildir } from "./maildir.ts";
import { NO_ARRIVAL_TIME } from "./since.ts";

/** `place` is a path from the top folder, or from the Maildir that `within` leads to. */
type Found = { place: string; error?: unknown; maildir?: Maildir; within?: string };

/** Everything is listed first, so that progress is a share of the files. */
export async function* readFolder(
  path: string,
  options: Reading & { since?: Date; onProgress: Progress },
): AsyncGenerator<Mail> {
  const { maxBytes, since } = options;
  const listed = await Array.fromAsync(isMessageFolder(path) ? listMessageFolder(path) : walk(path, "."));
  const files = since ? listed.filter(({ maildir, error }) => maildir || error) : listed;
  if (files.length < listed.length) {
    const counted = `${listed.length - files.length} of its ${listed.length} files`;
    yield { name: options.name, error: new Error(`Not read: ${counted}. ${NO_ARRIVAL_TIME}`) };
  }
  for (const [index, { place, error, maildir, within = "." }] of files.entries()) {
    const onProgress: Progress = (part) => options.onProgress((index + (part ?? 0)) / files.length);
    const name = join(options.name, within, place);
    onProgress(0);
    try {
      if (error) throw error;
      if (maildir) yield* maildir.read(place, { name: join(options.name, within), maxBytes, since });
      else yield* readMailFile(join(path, place), { name, maxBytes, onProgress });
    } catch (error) {
      yield { name, error: error instanceof Deno.errors.NotFound ? new Error("No such file.") : error };
    }
  }
}

/** The files that may hold mail. A link to a folder is not followed, so no walk can loop. */
async function* walk(top: string, within: string): AsyncGenerator<Found> {
  const path = join(top, within);
  try {
    const entries = (await Array.fromAsync(Deno.readDir(path))).sort((a, b) => a.name < b.name ? -1 : 1);
    const maildir = isMaildir(path) ? new Maildir(path) : null;
    // The top of a mail store may have indexes and no inbox.
    const isStore = entries.some(({ name }) => name.startsWith("dovecot") && isStoreFile(name));
    for (const entry of entries) {
      const place = join(within, entry.name);
      if (maildir && entry.name === "cur") {
        for (const place of await maildir.list()) yield { place, maildir, within };
      } else if (maildir ? entry.name === "new" || isBookkeeping(entry) : isStore && isStoreFile(entry.name)) continue;
      else if (entry.isDirectory) yield* walk(top, place);
      else if (entry.isSymlink ? await leadsToFile(join(top, place)) : entry.isFile) yield { place };
    }
  } catch (error) {
    yield { place: within, error };
  }
}

/** For a Maildir's `cur` or `new`, named alone. */
async function* listMessageFolder(path: string): AsyncGenerator<Found> {
  const maildir = new Maildir(dirname(path));
  for (const place of await maildir.list()) {
    if (dirname(place) === basename(path)) yield { place, maildir, within: ".." };
  }
}

/** A broken link counts, so that it is reported. */
function leadsToFile(link: string): Promise<boolean> {
  return Deno.stat(link).then(({ isFile }) => isFile, () => true);
}
