import type { Command } from "commander";
import type { Environment } from "../paths.ts";

export function addEvaluateCommand(program: Command, environment: Environment): void {
  program.command("evaluate")
    .description("measure detection and false alarms on labelled mail")
    .argument("<path>", "a labels.tsv with file and label columns, its folder, or a folder with one folder per label")
    .option("--json", "print the figures as JSON")
    .option("--policy <file>", "judge with this policy (default: EMLSCOPE_POLICY)")
    .option("--against <file>", "list the messages whose level differs under this older policy; needs no labels")
    .addHelpText("after", "\nExample:\n  emlscope evaluate inbox.mbox --policy new.yaml --against old.yaml")
    .action(async (path: string, { against, ...flags }: { json?: boolean; policy?: string; against?: string }) => {
      const options = { ...flags, environment };
      if (against === undefined) await (await import("../evaluation/evaluate.ts")).evaluate(path, options);
      else await (await import("../evaluation/compare.ts")).compare(path, { ...options, against });
    });
}
