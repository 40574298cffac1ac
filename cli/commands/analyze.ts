import { type Command, Option } from "commander";
import { DEFAULT_LANG, LANGS } from "../../lang.ts";
import type { AnalyzeOptions } from "../analyze_files.ts";
import type { Environment } from "../paths.ts";

export function addAnalyzeCommand(program: Command, environment: Environment): void {
  program.command("analyze")
    .description("analyse mail files, with no server or key")
    .argument("[path...]", "mail files, mbox files, folders, or - for standard input")
    .option("--json", "print one analysis a line")
    .addOption(new Option("--lang <lang>", "language of the labels").choices(LANGS).default(DEFAULT_LANG))
    .option("--include <list>", "one or more of headers,body,report")
    .option("--verify", "also check SPF, DKIM, DMARC and ARC over DNS, which can warn the sender")
    .option("--no-verify", "send no DNS query, whatever EMLSCOPE_VERIFY says")
    .action(async (paths: string[], options: Omit<AnalyzeOptions, "environment">) => {
      if (paths.length === 0 && Deno.stdin.isTerminal()) throw new Error("Name a file or folder, or pipe a message.");
      const { analyzeFiles } = await import("../analyze_files.ts");
      await analyzeFiles(paths.length > 0 ? paths : ["-"], { ...options, environment });
    });
}
