const FULL = "the database's disk is full";
const DAMAGED = "the database is damaged";

/** KV throws plain errors with no code, so only the words of SQLite and of our deadlines tell them apart. */
const CAUSES: readonly (readonly [opening: string, cause: string])[] = [
  ["database or disk is full", FULL],
  // SQLite says this of a quota and of a file size limit too.
  ["disk I/O error", `${FULL} or failing (I/O error)`],
  ["database disk image is malformed", DAMAGED],
  ["file is not a database", DAMAGED],
  ["attempt to write a readonly database", "the database is read-only"],
  ["unable to open database file", "the database's file cannot be opened"],
  ["database is locked", "the database is locked by another process"],
  ["The database was too busy", "the database is locked or too busy"],
  ["The database did not answer", "the database is unreachable or too slow"],
];

/** Why a call to the database failed, in fixed words that quote nothing. Null for any other error. */
export function databaseCause(error: unknown): string | null {
  if (!(error instanceof Error)) return null;
  const known = CAUSES.find(([opening]) => error.message.startsWith(opening));
  if (known) return known[1];
  return error.stack?.includes("(ext:deno_kv/") ? "the database refused the call" : null;
}
