import { type Access, createAccess } from "../access/mod.ts";
import { type PackedPolicy, packPolicy } from "../analysis/contract.ts";
import { openCves } from "../cve/mod.ts";
import { paceForServing } from "../feeds/mod.ts";
import { ListReplica, ListSync } from "../lists/mod.ts";
import { CallLines, FailureLog } from "../logging/mod.ts";
import { PoliciesInForce, PolicyStore } from "../policies/mod.ts";
import { answerLimits, Answers, createApp, Metrics, Uploads } from "../routes/mod.ts";
import { databaseCause, DatabaseProbe, withDeadline } from "../storage/mod.ts";
import { AnalysisPool } from "../workers/mod.ts";
import { describeDatabase } from "./database.ts";
import { offerFirstKey } from "./first_key.ts";
import { listen, type Listener } from "./listen.ts";
import { readPolicyFile } from "./policy_file.ts";
import { startSync } from "./schedule.ts";
import type { Settings } from "./settings.ts";
import { onStopSignal } from "./stop_signals.ts";
import { messageOf, printError, printLines, printProgress } from "./terminal.ts";

const FLUSH_MS = 1000;

/** Serves until a signal. Throws after draining when only a new process can help, so that a supervisor starts one. */
export async function serve(kv: Deno.Kv, settings: Settings): Promise<void> {
  const failures = new FailureLog();
  const callLines = settings.logsCalls ? new CallLines(Deno.stdout, { warn: printError }) : undefined;
  const probe = new DatabaseProbe(kv, {
    isMetered: settings.database.kind === "deploy",
    onFailure: (part, error) => failures.taskFailed(`The readiness check ${part}`, error),
  });
  const access = createAccess(kv, { failures });
  const policies = new PoliciesInForce(new PolicyStore(kv), { fallback: await readServerPolicy(settings) });
  using cves = openCves(kv, { settings: settings.cve });
  const stop = Promise.withResolvers<Error | null>();
  const uploads = new Uploads({ fileBytes: settings.uploadFileBytes });
  let listener: Listener | undefined;
  const pool = new AnalysisPool({
    size: settings.workers,
    sandboxed: !settings.onDeploy,
    dns: settings.verification.dns,
    // A busy lane gets half of the queue, so with twice the room no upload is read and then refused.
    queue: { bytes: 2 * (uploads.limits.small.bytes + uploads.limits.large.bytes) },
    onStuck: () => stop.resolve(new Error("The workers are stuck or cannot start, and only a restart can help.")),
    onShortOfDescriptors: () => listener?.shed(),
  });
  const lists = new ListReplica(kv, {
    onChange: (loaded) => pool.useLists(loaded),
    onError: (error, list) => {
      const what = `the ${list ? `${list} list` : "lists"}`;
      if (databaseCause(error)) failures.taskFailed(`Loading ${what}`, error);
      else printError(`Cannot load ${what}. ${messageOf(error)}`);
    },
  });
  let isServing = true;
  try {
    paceForServing();
    cves.store.refresh().catch((error) => isServing && printError(`Cannot load the CVE index: ${messageOf(error)}`));
    await Promise.all([pool.ready(), lists.catchUp()]);
    onStopSignal(() => stop.resolve(null));
    const listSync = new ListSync(kv, { settings: settings.lists });
    const app = createApp({
      access,
      pool,
      probe,
      failures,
      callLines,
      uploads,
      answers: new Answers(answerLimits(settings.uploadFileBytes)),
      metrics: new Metrics({ feeds: cves.sync, lists: listSync }),
      cves,
      lists,
      policies,
      organisation: settings.organisation,
      verifyByDefault: settings.verification.byDefault,
    });
    listener = await listen(app, settings);
    const { drain, origin, lost } = listener;
    // After the port is ours, so that a failed start does not use up the one showing of the key.
    await announce(access, { settings, origin });

    const sync = startSync({ cves, lists: listSync }, settings);

    const failure = await Promise.race([stop.promise, lost]);
    uploads.stop();
    await Promise.all([sync.stop(), drain().catch(() => printError("Stopping with calls still unfinished."))]);
    await withDeadline(access.calls.flush(), FLUSH_MS)
      .catch((error) => failures.taskFailed("Writing the last calls to the log", error));
    if (callLines) {
      await withDeadline(callLines.flush(), FLUSH_MS)
        .catch(() => printError("Standard output is not being read, so the last calls are left out of its log."));
    }
    if (failure) throw failure;
  } finally {
    isServing = false;
    pool.close();
    failures.flush();
  }
}

async function announce(access: Access, { settings, origin }: { settings: Settings; origin: string }): Promise<void> {
  const { database, logsCalls } = settings;
  // A collector must find only JSON on standard output.
  const isTerminal = (logsCalls ? Deno.stderr : Deno.stdout).isTerminal();
  const firstKey = await offerFirstKey(access, { database, origin, isTerminal });
  const lines = [`Database: ${describeDatabase(database)}`, ...firstKey, `Listening on ${origin}`];
  if (logsCalls) lines.forEach(printProgress);
  else printLines(lines);
}

async function readServerPolicy({ policyFile }: Settings): Promise<PackedPolicy | undefined> {
  if (policyFile === null) return undefined;
  const { policy } = await readPolicyFile(policyFile).catch((error) => {
    throw Object.assign(error, { message: `EMLSCOPE_POLICY: ${messageOf(error)}` });
  });
  return packPolicy(policy);
}
