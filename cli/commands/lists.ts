import { type Command, InvalidArgumentError, Option } from "commander";
import { BLOCKED, ESTABLISHED, type ListStatus, ListSync, readListName } from "../../lists/mod.ts";
import { withDatabase } from "../database.ts";
import { type Environment, resolveTyped } from "../paths.ts";
import { readSettings } from "../settings.ts";
import { failOnErrors, interactive, presentLastRuns, throwReason } from "../syncing.ts";
import { messageOf, printJson, printLines, printProgress, printRecords } from "../terminal.ts";

const RESULT_COLUMNS = ["list", "entries", "read", "changed", "skipped"] as const;
const STATUS_COLUMNS = ["list", "enabled", "entries", "date", "digest", "succeeded_at", "failed_at", "error"] as const;
const STOPPED = "Stopped. The stored list is still whole.";
const NO_SOURCE = "EMLSCOPE_ESTABLISHED_URL is off, and EMLSCOPE_BLOCKLIST_URLS names no list.";
const HELP = `
Examples:
  emlscope lists sync
  emlscope lists import top-1m.csv.zip --as established
  emlscope lists import hosts.txt --as blocked --name malware
  emlscope lists remove malware

The default ranking is the Majestic Million (https://majestic.com/reports/majestic-million), by Majestic, under
CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/).`;

export function addListsCommand(program: Command, environment: Environment): void {
  const lists = program.command("lists").description(
    "fill and inspect the list of established domains and the block lists",
  )
    .addHelpText("after", HELP);

  lists.command("sync")
    .description("download the lists of EMLSCOPE_ESTABLISHED_URL and EMLSCOPE_BLOCKLIST_URLS")
    .option("--json", "print JSON")
    .action(({ json }) =>
      withLists(environment, async (sync) => {
        const results = await sync.run({ ...interactive(STOPPED), force: true });
        printRecords(results, { json, columns: RESULT_COLUMNS, whenEmpty: NO_SOURCE });
        failOnErrors(results.map(({ list, error }) => ({ name: list, error })), "lists");
      })
    );

  lists.command("import")
    .description("replace a list with a file, with no network")
    .argument("<file>", "one value a line, a CSV export or, to block, a hosts file; plain, gzipped or zipped")
    .addOption(new Option("--as <list>", "the kind of list").choices([ESTABLISHED, BLOCKED]).makeOptionMandatory())
    .option("--name <name>", "the block list's name, which verdicts show", parseName)
    .option("--json", "print JSON")
    .action((file: string, { as, name, json }, command: Command) => {
      if (as === BLOCKED && name === undefined) command.error("error: --as blocked needs --name");
      if (as !== BLOCKED && name !== undefined) command.error("error: --name needs --as blocked");
      const list = name ?? ESTABLISHED;
      return withLists(environment, async (sync) => {
        const path = resolveTyped(file, environment);
        const result = { path, ...await sync.importFile(path, { ...interactive(STOPPED), list }) };
        printRecords([result], { json, columns: RESULT_COLUMNS, whenEmpty: "No files." });
        if (result.error) throw new Error(`Nothing was imported from ${path}. ${result.error}.`);
        if (as === BLOCKED) warnIfSynced(sync, list);
      });
    });

  lists.command("remove")
    .description("drop a block list")
    .argument("<name>", "the block list's name", parseName)
    .option("--json", "print JSON")
    .action((list: string, { json }) =>
      withLists(environment, async (sync) => {
        const entries = await sync.remove(list, interactive(STOPPED));
        if (entries === null) throw new Error(`No block list is named "${list}". See \`lists status\`.`);
        if (json) printJson({ list, entries });
        else printLines([`Removed ${list}. Entries: ${entries}.`]);
        warnIfSynced(sync, list);
      })
    );

  lists.command("status")
    .description("show each list's size, date and last error")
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

function parseName(text: string): string {
  try {
    return readListName(text);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

function warnIfSynced({ sources }: ListSync, list: string): void {
  if (sources.has(list)) printProgress(`warning: EMLSCOPE_BLOCKLIST_URLS names ${list}, so a sync will undo this.`);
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
