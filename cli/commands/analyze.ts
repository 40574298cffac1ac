import { type Command, CommanderError, Option } from "commander";
import { LEVELS, SECTIONS } from "../../analysis/contract.ts";
import { DEFAULT_LANG, LANGS } from "../../lang.ts";
import type { AnalyzeOptions } from "../analyze_files.ts";
import type { Environment } from "../paths.ts";

export function addAnalyzeCommand(program: Command, environment: Environment): void {
  program.command("analyze")
    .description("analyse mail files, with no server or key")
    .argument("[path...]", "mail files, mbox files, folders, or - for standard input")
    .option("--json", "print one analysis a line")
    .addOption(new Option("--lang <lang>", "language of the labels").choices(LANGS).default(DEFAULT_LANG))
    .option("--include <list>", `one or more of ${SECTIONS}; explain lists the observations and the suppressed signals`)
    .option("--policy <file>", "judge with this policy (default: EMLSCOPE_POLICY)")
    .option("--verify", "also check SPF, DKIM, DMARC and ARC over DNS, which can warn the sender")
    .option("--no-verify", "send no DNS query, whatever EMLSCOPE_VERIFY says")
    .addOption(new Option("--csv", "print one CSV row a message").conflicts("json"))
    .addOption(
      new Option("--fail-on <level>", "exit with 2 at this level or above; an error exits with 1").choices(LEVELS),
    )
    .addHelpText("after", "\nExamples:\n  emlscope analyze inbox.mbox --csv\n  emlscope analyze --fail-on high < a.eml")
    .action(async (paths: string[], options: Omit<AnalyzeOptions, "environment">) => {
      if (paths.length === 0 && Deno.stdin.isTerminal()) throw new Error("Name a file or folder, or pipe a message.");
      const { analyzeFiles } = await import("../analyze_files.ts");
      const reached = await analyzeFiles(paths.length > 0 ? paths : ["-"], { ...options, environment });
      if (reached) throw new CommanderError(2, "emlscope.failOn", "A message reached the level.");
    });
}
