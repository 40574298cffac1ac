import { type Command, Option } from "commander";
import { SECTIONS } from "../../analysis/contract.ts";
import type { AnalyzeOptions } from "../analyze_files.ts";
import type { Environment } from "../paths.ts";
import { takeMail } from "./batch_command.ts";

export function addAnalyzeCommand(program: Command, environment: Environment): void {
  const command = program.command("analyze")
    .description("analyse mail files, with no server or key")
    .option("--json", "print one analysis a line")
    .addOption(new Option("--csv", "print one CSV row a message").conflicts("json"))
    .option("--include <list>", `one or more of ${SECTIONS}; explain lists the observations and the suppressed signals`)
    .addHelpText(
      "after",
      "\nExamples:\n  emlscope analyze inbox.mbox --csv\n  emlscope analyze --fail-on high < a.eml",
    );
  takeMail(command, async (paths, options: Omit<AnalyzeOptions, "environment">) => {
    const { analyzeFiles } = await import("../analyze_files.ts");
    return analyzeFiles(paths, { ...options, environment });
  });
}
