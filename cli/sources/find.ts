import { type Environment, resolveTyped } from "../paths.ts";
import { readImapSettings } from "../settings.ts";
import { readMailFile, readMailStream } from "./file.ts";
import { readFolder } from "./folder.ts";
import { isUrl, parseImapUrl } from "./imap_url.ts";
import type { Mail, Progress } from "../../mailbox/mod.js";
import { isDelivery, readDelivery } from "./maildir.ts";
import { NO_ARRIVAL_TIME } from "./since.ts";

export interface FindOptions {
  environment: Environment;
  maxBytes: number;
  /** Leaves out the mail that arrived earlier. A source that does not record arrivals is named, and not read. */
  since?: Date;
  /** Told how much of all the paths has been read, from 0 to 1, or null while that is unknown. Called often. */
  onProgress?: Progress;
}

/** Every message under the paths. What cannot be read is yielded with its error, and the rest go on. */
export async function* findMail(paths: readonly string[], options: FindOptions): AsyncGenerator<Mail> {
  const { environment, maxBytes, since } = options;
  for (const [index, typed] of paths.entries()) {
    const onProgress: Progress = (part) => options.onProgress?.(part === null ? null : (index + part) / paths.length);
    // A URL may hold a password, so it is not shown until it has been understood.
    let name = isUrl(typed) ? `The URL given as path ${index + 1}` : typed === "-" ? "stdin" : typed;
    try {
      if (isUrl(typed)) {
        const folder = parseImapUrl(typed);
        name = folder.name;
        const { readImap } = await import("./imap.ts");
        yield* readImap(folder, { ...readImapSettings(environment), maxBytes, since, onProgress });
      } else yield* readPath(typed, { name, environment, maxBytes, since, onProgress });
    } catch (error) {
      yield { name, error: error instanceof Deno.errors.NotFound ? new Error("No such file.") : error };
    }
    onProgress(1);
  }
}

async function* readPath(
  typed: string,
  options: FindOptions & { name: string; onProgress: Progress },
): AsyncGenerator<Mail> {
  const path = typed === "-" ? null : resolveTyped(typed, options.environment);
  if (path && (await Deno.stat(path)).isDirectory) yield* readFolder(path, options);
  else if (path && isDelivery(path)) yield* readDelivery(path, options);
  else if (options.since) throw new Error(`Not read. ${NO_ARRIVAL_TIME}`);
  else yield* path ? readMailFile(path, options) : readMailStream(Deno.stdin.readable, options);
}
