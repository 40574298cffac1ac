import { loadEstablished } from "../lists/mod.ts";
import { withDatabase } from "./database.ts";
import type { Environment } from "./paths.ts";
import { findExistingDatabase } from "./settings.ts";
import { messageOf, printProgress } from "./terminal.ts";

/** The list for analyses made without a server. The database is never created, and they go on if it fails. */
export async function readStoredEstablished(environment: Environment): Promise<ArrayBufferLike | null> {
  try {
    const database = findExistingDatabase(environment);
    return database && await withDatabase({ database }, loadEstablished);
  } catch (error) {
    printProgress(`warning: Going on without the established list. ${messageOf(error)}`);
    return null;
  }
}
