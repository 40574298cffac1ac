import type { Access } from "../access/mod.ts";
import { createApp } from "../routes/mod.ts";
import { withDeadline } from "../storage/mod.ts";
import { AnalysisPool } from "../workers/mod.ts";
import { describeDatabase } from "./database.ts";
import { offerFirstKey } from "./first_key.ts";
import { listen } from "./listen.ts";
import type { Settings } from "./settings.ts";
import { messageOf, printError, printLines } from "./terminal.ts";

const FLUSH_MS = 1000;

const STOP_SIGNALS: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM"];

/** Serves until a signal. Throws after draining when a worker is stuck, so that a supervisor starts a new process. */
export async function serve(access: Access, settings: Settings): Promise<void> {
  const stop = Promise.withResolvers<"signal" | "stuck_worker">();
  const pool = new AnalysisPool({
    size: settings.workers,
    sandboxed: !settings.onDeploy,
    onStuck: () => stop.resolve("stuck_worker"),
  });
  try {
    await pool.ready();
    for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, () => stop.resolve("signal"));
    const { drain, origin } = await listen(createApp({ access, pool, organisation: settings.organisation }), settings);
    // After the port is ours, so that a failed start does not use up the one showing of the key.
    const firstKey = await offerFirstKey(access, { database: settings.database, origin });
    printLines([`Database: ${describeDatabase(settings.database)}`, ...firstKey, `Listening on ${origin}`]);

    const reason = await stop.promise;
    await drain().catch(() => printError("Stopping with calls still unfinished."));
    await withDeadline(access.calls.flush(), FLUSH_MS)
      .catch((error) => printError(`Cannot write the last calls to the log: ${messageOf(error)}`));
    if (reason === "stuck_worker") throw new Error("A worker is stuck, and only a restart frees its core.");
  } finally {
    pool.close();
  }
}
