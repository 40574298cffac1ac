import { join } from "node:path";
import { type Mail, splitMail } from "./mailbox.ts";
import { type Environment, resolveTyped } from "./paths.ts";

/** Every message under the paths. Links inside a folder are not followed, so no walk can loop. */
export async function* findMail(paths: readonly string[], environment: Environment): AsyncGenerator<Mail> {
  for (const name of paths) {
    try {
      const path = resolveTyped(name, environment);
      if (name === "-") yield* splitMail(Deno.stdin.readable, "stdin");
      else if ((await Deno.stat(path)).isDirectory) {
        const entries = (await Array.fromAsync(Deno.readDir(path))).filter((e) => e.isFile || e.isDirectory);
        yield* findMail(entries.map((entry) => join(name, entry.name)).sort(), environment);
      } else yield* splitMail((await Deno.open(path)).readable, name);
    } catch (error) {
      yield { name, error: error instanceof Deno.errors.NotFound ? new Error("No such file.") : error };
    }
  }
}
