import type { Cves, SyncStatus } from "../cve/mod.ts";
import { isoOf, presentLastRuns } from "./syncing.ts";
import { printJson, printLines, printRecords } from "./terminal.ts";

const COLUMNS = ["source", "enabled", "succeeded_at", "read", "changed", "skipped", "failed_at", "error"] as const;
const KEV_ORIGINS = {
  cisa: "the catalogue",
  mirror: "the catalogue's mirror",
  import: "an imported catalogue",
  nvd: "NVD's records, which do not tell of ransomware, until a catalogue answers",
};

export async function printStatus({ store, sync }: Cves, { json }: { json?: boolean }): Promise<void> {
  const [status, { total }, refreshedAt] = await Promise.all([sync.status(), store.counts(), store.refreshedAt()]);
  const sources = status.sources.map(presentSource);
  if (json) {
    return printJson({
      total,
      refreshed_at: isoOf(refreshedAt),
      running: status.isRunning,
      first_sync: status.isFirstSync,
      missing_years: status.missingYears,
      cursor: isoOf(status.cursor),
      kev_origin: status.kevOrigin,
      feed_built_at: isoOf(status.feedBuiltAt),
      sources,
    });
  }
  printLines([
    `CVEs: ${total}`,
    `Refreshed: ${isoOf(refreshedAt) ?? "never"}`,
    ...status.feedBuiltAt ? [`NVD's modified feed was built: ${isoOf(status.feedBuiltAt)}`] : [],
    ...status.kevOrigin ? [`KEV comes from: ${KEV_ORIGINS[status.kevOrigin]}`] : [],
    ...status.isRunning ? ["A sync or an import is running."] : [],
    ...status.missingYears.length ? [`Years not synced yet: ${status.missingYears.join(", ")}`] : [],
    "",
  ]);
  printRecords(sources, { columns: COLUMNS, whenEmpty: "No sources." });
}

function presentSource({ name, isEnabled, ...runs }: SyncStatus["sources"][number]) {
  return { source: name, enabled: isEnabled, ...presentLastRuns(runs) };
}
