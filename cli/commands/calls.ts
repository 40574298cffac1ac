import type { Command } from "commander";
import type { Call } from "../../access/mod.ts";
import { withAccess } from "../database.ts";
import type { Environment } from "../paths.ts";
import { readSettings } from "../settings.ts";
import { printRecords } from "../terminal.ts";
import { readInteger, readMoment } from "../values.ts";

const COLUMNS = ["at", "route", "status", "duration_ms"] as const;
const MAX_LIMIT = 1_000_000;

export function addCallsCommand(program: Command, environment: Environment): void {
  program.command("calls")
    .description("read the call log, newest first")
    .option("--limit <calls>", "how many (default: 100)", (text) => readInteger(text, { min: 1, max: MAX_LIMIT }))
    .option("--since <when>", "7d, 12h or an ISO 8601 date", (text) => readMoment(text, "past"))
    .option("--json", "print JSON")
    .action(({ limit, since, json }) =>
      withAccess(readSettings(environment), async (access) => {
        const calls = await access.calls.list({ limit, since });
        printRecords(calls.map(presentCall), { json, columns: COLUMNS, whenEmpty: "No calls." });
      })
    );
}

function presentCall({ at, route, status, durationMs }: Call) {
  return { at: at.toISOString(), route, status, duration_ms: Math.round(durationMs * 100) / 100 };
}
