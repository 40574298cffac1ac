import { type Access, createAccess } from "../access/mod.ts";
import { databaseCause, type DatabaseLocation, openDatabase } from "../storage/mod.ts";
import type { Settings } from "./settings.ts";
import { messageOf } from "./terminal.ts";

/** Opens the database for the length of one command. */
export async function withDatabase<T>(
  { database }: Pick<Settings, "database">,
  use: (kv: Deno.Kv) => Promise<T>,
): Promise<T> {
  using kv = await openDatabase(database).catch((error) => {
    const cause = databaseCause(error);
    const reason = cause ? `${cause} (${messageOf(error)})` : messageOf(error);
    throw new Error(`Cannot open ${describeDatabase(database)} (EMLSCOPE_KV): ${reason}`);
  });
  return await use(kv);
}

export function withAccess<T>(settings: Settings, use: (access: Access) => Promise<T>): Promise<T> {
  return withDatabase(settings, (kv) => use(createAccess(kv)));
}

/** Names a database without the secrets that its URL may hold. */
export function describeDatabase(location: DatabaseLocation): string {
  if (location.kind === "deploy") return "Deno Deploy's KV";
  return location.kind === "remote" ? new URL(location.url).origin : location.path;
}
