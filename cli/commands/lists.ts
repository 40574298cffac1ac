import { type Command, Option } from "commander";
import { ESTABLISHED, type ListStatus, ListSync } from "../../lists/mod.ts";
import { withDatabase } from "../database.ts";
import { type Environment, resolveTyped } from "../paths.ts";
import { readSettings } from "../settings.ts";
import { failOnErrors, interactive, presentLastRuns, throwReason } from "../syncing.ts";
import { printJson, printLines, printRecords } from "../terminal.ts";

const RESULT_COLUMNS = ["list", "entries", "read", "changed", "skipped"] as const;
const STATUS_COLUMNS = ["list", "enabled", "entries", "date", "digest", "succeeded_at", "failed_at", "error"] as const;
const STOPPED = "Stopped. The stored list is still whole.";
const HELP = `
Examples:
  emlscope lists sync
  emlscope lists import top-1m.csv.zip --as established

The default source is the Majestic Million (https://majestic.com/reports/majestic-million), by Majestic, under
CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/).`;

export function addListsCommand(program: Command, environment: Environment): void {
  const lists = program.command("lists").description("fill and inspect the list of established domains")
    .addHelpText("after", HELP);

  lists.command("sync")
    .description("download the list from EMLSCOPE_ESTABLISHED_URL")
    .option("--json", "print JSON")
    .action(({ json }) =>
      withLists(environment, async (sync) => {
        const results = await sync.run({ ...interactive(STOPPED), force: true });
        printRecords(results, { json, columns: RESULT_COLUMNS, whenEmpty: "EMLSCOPE_ESTABLISHED_URL is off." });
        failOnErrors(results.map(({ list, error }) => ({ name: list, error })), "lists");
      })
    );

  lists.command("import")
    .description("replace the list with a file, with no network")
    .argument("<file>", "Majestic's or Tranco's CSV, or one domain a line; plain, gzipped or zipped")
    .addOption(new Option("--as <list>", "the list to replace").choices([ESTABLISHED]).makeOptionMandatory())
    .option("--json", "print JSON")
    .action((file: string, { json }) =>
      withLists(environment, async (sync) => {
        const path = resolveTyped(file, environment);
        const result = { path, ...await sync.importFile(path, interactive(STOPPED)) };
        printRecords([result], { json, columns: RESULT_COLUMNS, whenEmpty: "No files." });
        if (result.error) throw new Error(`Nothing was imported from ${path}. ${result.error}.`);
      })
    );

  lists.command("status")
    .description("show the list's size, date and last error")
    .option("--json", "print JSON")
    .action(({ json }) =>
      withLists(environment, async (sync) => {
        const status = await sync.status(), shown = status.lists.map(presentList);
        if (json) return printJson({ running: status.isRunning, lists: shown });
        if (status.isRunning) printLines(["A sync or an import is running.", ""]);
        printRecords(shown, { columns: STATUS_COLUMNS, whenEmpty: "No lists." });
      })
    );
}

function withLists(environment: Environment, use: (sync: ListSync) => Promise<void>): Promise<void> {
  const settings = readSettings(environment);
  return withDatabase(settings, (kv) => use(new ListSync(kv, { settings: settings.lists })).catch(throwReason));
}

function presentList({ list, isEnabled, stored, ...runs }: ListStatus) {
  return {
    list,
    enabled: isEnabled,
    entries: stored?.size ?? 0,
    date: stored?.date ?? null,
    digest: stored?.digest ?? null,
    ...presentLastRuns(runs),
  };
}
