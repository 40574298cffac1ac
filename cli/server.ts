import { createAccess } from "../access/mod.ts";
import { openCves } from "../cve/mod.ts";
import { createApp, Uploads } from "../routes/mod.ts";
import { withDeadline } from "../storage/mod.ts";
import { AnalysisPool } from "../workers/mod.ts";
import { describeDatabase } from "./database.ts";
import { offerFirstKey } from "./first_key.ts";
import { listen } from "./listen.ts";
import { startSync } from "./schedule.ts";
import type { Settings } from "./settings.ts";
import { onStopSignal } from "./stop_signals.ts";
import { messageOf, printError, printLines } from "./terminal.ts";

const FLUSH_MS = 1000;

/** Serves until a signal. Throws after draining when a worker is stuck, so that a supervisor starts a new process. */
export async function serve(kv: Deno.Kv, settings: Settings): Promise<void> {
  const access = createAccess(kv);
  using cves = openCves(kv, { settings: settings.cve });
  const stop = Promise.withResolvers<"signal" | "stuck_worker">();
  const pool = new AnalysisPool({
    size: settings.workers,
    sandboxed: !settings.onDeploy,
    dns: settings.verification.dns,
    onStuck: () => stop.resolve("stuck_worker"),
  });
  try {
    await pool.ready();
    onStopSignal(() => stop.resolve("signal"));
    const uploads = new Uploads();
    const app = createApp({
      access,
      pool,
      uploads,
      cves,
      organisation: settings.organisation,
      verifyByDefault: settings.verification.byDefault,
    });
    const { drain, origin } = await listen(app, settings);
    // After the port is ours, so that a failed start does not use up the one showing of the key.
    const firstKey = await offerFirstKey(access, { database: settings.database, origin });
    printLines([`Database: ${describeDatabase(settings.database)}`, ...firstKey, `Listening on ${origin}`]);

    let isServing = true;
    cves.store.refresh().catch((error) => isServing && printError(`Cannot load the CVE index: ${messageOf(error)}`));
    const sync = startSync(cves, settings);

    const reason = await stop.promise;
    isServing = false;
    uploads.stop();
    await Promise.all([sync.stop(), drain().catch(() => printError("Stopping with calls still unfinished."))]);
    await withDeadline(access.calls.flush(), FLUSH_MS)
      .catch((error) => printError(`Cannot write the last calls to the log: ${messageOf(error)}`));
    if (reason === "stuck_worker") throw new Error("A worker is stuck, and only a restart frees its core.");
  } finally {
    pool.close();
  }
}
