import { dirname } from "node:path";
import { withRetries } from "./deadline.ts";

/** Raise it with any change that an older release would misread, and migrate in `checkFormat`. */
export const FORMAT_VERSION = 2;

/** The path of a database that ends with its process. */
export const IN_MEMORY = ":memory:";

const FORMAT_KEY = ["format_version"];

/** Longer than a call's deadline: a first connection includes TLS and a token exchange. */
const OPEN_DEADLINE_MS = 10_000;

export type DatabaseLocation = { kind: "embedded"; path: string } | { kind: "remote"; url: string } | {
  kind: "deploy";
};

/** Opens or creates the database. One in a format that this release does not know is refused untouched. */
export async function openDatabase(location: DatabaseLocation): Promise<Deno.Kv> {
  const kv = await withRetries(() => connect(location), OPEN_DEADLINE_MS);
  try {
    await withRetries(() => checkFormat(kv), OPEN_DEADLINE_MS);
    return kv;
  } catch (error) {
    kv.close();
    throw error;
  }
}

async function connect(location: DatabaseLocation): Promise<Deno.Kv> {
  if (location.kind === "deploy") return await Deno.openKv();
  if (location.kind === "remote") return await Deno.openKv(location.url);
  if (location.path !== IN_MEMORY) await Deno.mkdir(dirname(location.path), { recursive: true, mode: 0o700 });
  return await Deno.openKv(location.path);
}

async function checkFormat(kv: Deno.Kv): Promise<void> {
  let stored = await kv.get(FORMAT_KEY);
  // Format 2 reads the records of format 1 as they are, so the stamp is the whole migration. The sync adds their ranges.
  if (stored.versionstamp === null || stored.value === 1) {
    // Another process may stamp it first, so judge what is there afterwards.
    await kv.atomic().check(stored).set(FORMAT_KEY, FORMAT_VERSION).commit();
    stored = await kv.get(FORMAT_KEY);
  }
  if (stored.value === FORMAT_VERSION) return;
  throw new Error(
    `The database has format version ${String(stored.value)} and this release reads version ${FORMAT_VERSION}. ` +
      "Upgrade emlscope. The data was not changed.",
  );
}
