/** Joins the cron job, which must be registered before anything is open, to the server that does its work. */
import type { Cves } from "../cve/mod.ts";
import type { ListSync } from "../lists/mod.ts";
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
export function startSync(
  { cves, lists }: { cves: Cves; lists: ListSync },
  { syncs }: Settings,
): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;
  const running = new Map<string, Promise<void>>();
  // Side by side, since a first CVE sync takes long, and any source may hang.
  const tasks = new Map<string, () => Promise<void>>();
  tasks.set("CVE", async () => {
    for (const { source, error } of await cves.sync.run({ signal })) {
      if (error) printError(`CVE source ${source}: ${error}`);
    }
  });
  for (const only of lists.sources.keys()) {
    tasks.set(`${only} list`, async () => {
      for (const { error } of await lists.run({ signal, only })) if (error) printError(`The ${only} list: ${error}`);
    });
  }

  async function runOnce(name: string, task: () => Promise<void>): Promise<void> {
    try {
      await task();
    } catch (error) {
      if (signal.aborted) return;
      printError(`The ${name} sync stopped: ${messageOf(error)}`);
      // So that the cron job tries again.
      throw error;
    }
  }

  async function tick(): Promise<void> {
    if (!syncs) return;
    for (const [name, task] of tasks) {
      if (!running.has(name)) running.set(name, runOnce(name, task).finally(() => running.delete(name)));
    }
    await Promise.all(running.values());
  }

  job.resolve(tick);
  tick().catch(() => {});
  return {
    async stop() {
      stopping.abort();
      await withDeadline(Promise.allSettled(running.values()), STOP_MS).catch(() => {});
    },
  };
}
