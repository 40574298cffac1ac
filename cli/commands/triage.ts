import { type Command, Option } from "commander";
import type { Environment } from "../paths.ts";
import type { Format, TriageOptions } from "../triage/mod.ts";
import { takeMail } from "./batch_command.ts";

const FORMATS: Record<Format, string> = {
  json: "print { campaigns, unreadable }",
  csv: "print one CSV row a campaign",
  markdown: "print a report for a ticket",
  stix: "print a STIX 2.1 bundle",
  misp: "print one MISP event a campaign",
};

const EXAMPLES = `
Examples:
  emlscope triage abuse.mbox --lang en
  emlscope triage imaps://abuse@mail.example/INBOX --since 1d --json`;

type Flags = Omit<TriageOptions, "environment" | "format"> & Partial<Record<Format, boolean>>;

export function addTriageCommand(program: Command, environment: Environment): void {
  const command = program.command("triage")
    .description("group mail into campaigns, worst first, with no server or key")
    .addHelpText("after", EXAMPLES);
  const formats = Object.keys(FORMATS) as Format[];
  for (const format of formats) {
    command.addOption(
      new Option(`--${format}`, FORMATS[format]).conflicts(formats.filter((other) => other !== format)),
    );
  }
  takeMail(command, async (paths, flags: Flags) => {
    const { triage } = await import("../triage/mod.ts");
    return triage(paths, { ...flags, format: formats.find((format) => flags[format]), environment });
  });
}
