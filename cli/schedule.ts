/** Joins the cron job, which must be registered before anything is open, to the server that does its work. */
import type { Cves } from "../cve/mod.ts";
import { withDeadline } from "../storage/mod.ts";
import type { Settings } from "./settings.ts";
import { messageOf, printError } from "./terminal.ts";

/** Past this, the lease is left to expire. */
const STOP_MS = 2000;

const job = Promise.withResolvers<() => Promise<void>>();

/** The cron handler. A tick may wake the process, so it waits for the server; under other commands it does nothing. */
export async function runScheduledSync(): Promise<void> {
  await (await job.promise)();
}

/** Syncs now in the background, and at each tick, if the settings allow it. */
export function startSync({ sync }: Cves, { syncs }: Settings): { stop(): Promise<void> } {
  const stopping = new AbortController();
  let running: Promise<void> | null = null;

  async function runOnce(): Promise<void> {
    try {
      for (const { source, error } of await sync.run({ signal: stopping.signal })) {
        if (error) printError(`CVE source ${source}: ${error}`);
      }
    } catch (error) {
      if (stopping.signal.aborted) return;
      printError(`The CVE sync stopped: ${messageOf(error)}`);
      // So that the cron job tries again.
      throw error;
    }
  }

  async function tick(): Promise<void> {
    if (syncs) await (running ??= runOnce().finally(() => running = null));
  }

  job.resolve(tick);
  tick().catch(() => {});
  return {
    async stop() {
      stopping.abort();
      if (running) await withDeadline(running, STOP_MS).catch(() => {});
    },
  };
}
