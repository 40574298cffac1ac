import type { Command } from "commander";
import type { Policy } from "../../analysis/contract.ts";
import { EXAMPLE_POLICY } from "../../policies/mod.ts";
import { type Environment, resolveTyped } from "../paths.ts";
import { readPolicyFile } from "../policy_file.ts";
import { printLines, streamText } from "../terminal.ts";
import { addStoredPolicyCommands } from "./stored_policy.ts";

export function addPolicyCommand(program: Command, environment: Environment): void {
  const policy = program.command("policy").description("manage a team's names, allowed senders, blocks and rules");

  policy.command("init")
    .description("print a commented example")
    .addHelpText("after", "\nExample:\n  emlscope policy init > policy.yaml")
    .action(() => streamText(EXAMPLE_POLICY));

  policy.command("check")
    .description("list a policy's faults, with no server or database")
    .argument("<file>", "a policy in YAML or JSON")
    .action(async (file: string) => {
      const read = await readPolicyFile(resolveTyped(file, environment));
      printLines([`${file} is valid. ${describeContents(read.policy)}`]);
    });

  addStoredPolicyCommands(policy, environment);
}

function describeContents(policy: Policy): string {
  const counts = Object.entries({ ...policy, block: Object.values(policy.block).flat() })
    .map(([key, entries]) => ({ key, count: Object.keys(entries).length })).filter(({ count }) => count > 0);
  if (counts.length === 0) return "It is empty.";
  return `Entries: ${counts.map(({ key, count }) => `${key} ${count}`).join(", ")}.`;
}
