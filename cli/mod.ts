/** The `emlscope` command. Commands import the server and the engine only when they need them. */
import { Command, CommanderError } from "commander";
import { VERSION } from "../version.ts";
import { addAccountsCommand } from "./commands/accounts.ts";
import { addAnalyzeCommand } from "./commands/analyze.ts";
import { addBackupCommands } from "./commands/backup.ts";
import { addCallsCommand } from "./commands/calls.ts";
import { addCveCommand } from "./commands/cve.ts";
import { addEvaluateCommand } from "./commands/evaluate.ts";
import { addKeysCommand } from "./commands/keys.ts";
import { addListsCommand } from "./commands/lists.ts";
import { addPolicyCommand } from "./commands/policy.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addTriageCommand } from "./commands/triage.ts";
import type { Environment } from "./paths.ts";
import { printError } from "./terminal.ts";

export { runScheduledSync } from "./schedule.ts";

const COMMANDS = [
  addServeCommand,
  addAnalyzeCommand,
  addTriageCommand,
  addEvaluateCommand,
  addPolicyCommand,
  addKeysCommand,
  addAccountsCommand,
  addCallsCommand,
  addCveCommand,
  addListsCommand,
  addBackupCommands,
];

const EXAMPLES = `
Examples:
  emlscope serve
  emlscope analyze suspicious.eml --lang en
  emlscope triage abuse.mbox --lang en
  emlscope keys create --name soar --scopes eml:analyze,cve:read --expires 90d
  emlscope cve search outlook --kev`;

/** Runs a command line and returns its exit status. */
export async function run(args: readonly string[], environment: Environment): Promise<number> {
  const program = new Command("emlscope")
    .description("Tells whether an email is dangerous, and why. With no command, serves the API.")
    .version(VERSION)
    // That command has a --version of its own.
    .enablePositionalOptions(args[0] === "cve" && args[1] === "search")
    .addHelpText("after", EXAMPLES)
    .exitOverride();
  for (const addCommand of COMMANDS) addCommand(program, environment);
  try {
    // Commander's own default command would take a mistyped command for an argument of `serve`.
    await program.parseAsync(args.length > 0 ? args : ["serve"], { from: "user" });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    // The reader has seen enough, as with `| head`.
    if (error instanceof Deno.errors.BrokenPipe) return 0;
    printError(error);
    return 1;
  }
}
