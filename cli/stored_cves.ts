import type { Cves } from "../cve/mod.ts";
import { openDatabase } from "../storage/mod.ts";
import type { Outcome } from "../workers/mod.ts";
import type { Environment } from "./paths.ts";
import { findExistingDatabase, readSettings } from "./settings.ts";

/** Adds CVE data to analyses made without a server. The database is opened when one first needs it, and never created. */
export class StoredCves {
  #environment: Environment;
  #opened?: Promise<{ kv: Deno.Kv; cves: Cves } | null>;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  async complete(outcome: Outcome): Promise<Outcome> {
    if (outcome.kind !== "analysed" || !outcome.namesCves) return outcome;
    const opened = await (this.#opened ??= this.#open().catch(() => null));
    if (!opened) return outcome;
    const { addCveData } = await import("../cve/mod.ts");
    return { ...outcome, json: await addCveData(outcome.json, opened.cves.store) };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const opened = await this.#opened;
    await opened?.cves.close();
    opened?.kv.close();
  }

  async #open(): Promise<{ kv: Deno.Kv; cves: Cves } | null> {
    const database = findExistingDatabase(this.#environment);
    if (!database) return null;
    const { cve } = readSettings(this.#environment);
    const { openCves } = await import("../cve/mod.ts");
    const kv = await openDatabase(database);
    return { kv, cves: openCves(kv, { settings: cve }) };
  }
}
