import type { Command } from "commander";
import type { Cves, SyncOptions } from "../../cve/mod.ts";
import { printStatus } from "../cve_status.ts";
import { withDatabase } from "../database.ts";
import { type Environment, resolveTyped } from "../paths.ts";
import { readSettings } from "../settings.ts";
import { onStopSignal } from "../stop_signals.ts";
import { printError, printProgress, printRecords } from "../terminal.ts";

const COUNTS = ["read", "changed", "skipped"] as const;

export function addCveCommand(program: Command, environment: Environment): void {
  const cve = program.command("cve").description("fill and inspect the CVE database");

  cve.command("sync")
    .description("fetch what is new from every source")
    .option("--json", "print JSON")
    .action(({ json }) =>
      withCves(environment, async ({ sync }) => {
        const results = await sync.run({ ...interactive(), force: true });
        printRecords(results, { json, columns: ["source", ...COUNTS], whenEmpty: "Every source is off." });
        failOnErrors(results.map(({ source, error }) => ({ name: source, error })), "sources");
      })
    );

  cve.command("import")
    .description("load files in the sources' formats, with no network")
    .argument("<file...>", "NVD JSON, CVE JSON 5, KEV, EPSS or the PoC archive, plain or gzipped")
    .option("--json", "print JSON")
    .action((paths: string[], { json }) =>
      withCves(environment, async ({ sync }) => {
        const results = await sync.importFiles(paths.map((path) => resolveTyped(path, environment)), interactive());
        printRecords(results, { json, columns: ["path", "kind", ...COUNTS], whenEmpty: "No files." });
        failOnErrors(results.map(({ path, error }) => ({ name: path, error })), "files");
      })
    );

  cve.command("status")
    .description("show each source's freshness, counts and last error")
    .option("--json", "print JSON")
    .action(({ json }) => withCves(environment, (cves) => printStatus(cves, { json })));
}

async function withCves(environment: Environment, use: (cves: Cves) => Promise<void>): Promise<void> {
  const settings = readSettings(environment);
  const { openCves } = await import("../../cve/mod.ts");
  await withDatabase(settings, async (kv) => {
    using cves = openCves(kv, { settings: settings.cve });
    await use(cves).catch((error) => {
      // A timer that is aborted wraps the reason.
      throw error?.name === "AbortError" ? error.cause ?? error : error;
    });
  });
}

/** Shows progress, and on Ctrl-C frees the lease before leaving. */
function interactive(): SyncOptions {
  const stopping = new AbortController();
  onStopSignal(() => stopping.abort(new Error("Stopped. What was read is stored; run the command again to finish.")));
  return { signal: stopping.signal, onProgress: printProgress };
}

function failOnErrors(results: { name: string; error: string | null }[], noun: string): void {
  const failed = results.filter(({ error }) => error);
  for (const { name, error } of failed) printError(`${name}: ${error}`);
  if (failed.length) throw new Error(`${failed.length} of ${results.length} ${noun} failed.`);
}
