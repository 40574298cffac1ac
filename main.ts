import { run, runScheduledSync } from "./cli/mod.ts";

// Deno Deploy finds the job only at the top level. Each tick syncs just the sources and lists that are due.
Deno.cron(
  "Sync the CVE database and the lists",
  "*/10 * * * *",
  { backoffSchedule: [30_000, 120_000] },
  runScheduledSync,
);

// Exits outright, because a stuck worker or a hung database call would keep the process alive.
Deno.exit(await run(Deno.args, Deno.env.toObject()));
