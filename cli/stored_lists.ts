import type { Lists } from "../analysis/contract.ts";
import { ListReplica } from "../lists/mod.ts";
import { withDatabase } from "./database.ts";
import type { Environment } from "./paths.ts";
import { findExistingDatabase } from "./settings.ts";
import { messageOf, printProgress } from "./terminal.ts";

/** The lists for analyses made without a server. The database is never created, and they go on if it fails. */
export async function readStoredLists(environment: Environment): Promise<Lists> {
  let lists: Lists = {};
  const options = { onChange: (loaded: Lists) => lists = loaded, onError: warn };
  try {
    const database = findExistingDatabase(environment);
    if (database) await withDatabase({ database }, (kv) => new ListReplica(kv, options).load());
  } catch (error) {
    warn(error);
  }
  return lists;
}

function warn(error: unknown, list?: string): void {
  printProgress(`warning: Going on without the ${list ? `${list} list` : "stored lists"}. ${messageOf(error)}`);
}
