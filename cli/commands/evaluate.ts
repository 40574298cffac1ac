import type { Command } from "commander";
import type { Environment } from "../paths.ts";

export function addEvaluateCommand(program: Command, environment: Environment): void {
  program.command("evaluate")
    .description("measure detection and false alarms on labelled mail")
    .argument("<path>", "a labels.tsv with file and label columns, its folder, or a folder with one folder per label")
    .option("--json", "print the figures as JSON")
    .action(async (path: string, { json }: { json?: boolean }) => {
      const { evaluate } = await import("../evaluation/evaluate.ts");
      await evaluate(path, { json, environment });
    });
}
