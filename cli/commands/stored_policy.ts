import type { Command } from "commander";
import { DEFAULT_ACCOUNT } from "../../access/mod.ts";
import { PolicyStore } from "../../policies/mod.ts";
import { withDatabase } from "../database.ts";
import { type Environment, resolveTyped } from "../paths.ts";
import { readPolicyFile } from "../policy_file.ts";
import { readSettings } from "../settings.ts";
import { printJson, printLines, printProgress, streamText } from "../terminal.ts";

/** The subcommands of `policy` that open the database. */
export function addStoredPolicyCommands(policy: Command, environment: Environment): void {
  policy.command("set")
    .description("replace an account's policy; running servers apply it from the next call")
    .argument("<file>", "a policy in YAML or JSON")
    .option("--account <name>", "the account", DEFAULT_ACCOUNT)
    .option("--json", "print JSON")
    .action(async (file: string, { account, json }) => {
      const record = await readPolicyFile(resolveTyped(file, environment));
      const stored = await withDatabase(readSettings(environment), (kv) => new PolicyStore(kv).write(account, record));
      if (json) printJson({ account, version: stored!.version, updated_at: stored!.updatedAt });
      else printLines([`Account ${account} now has the policy of ${file}.`]);
    });

  policy.command("show")
    .description("print an account's policy as it was written")
    .option("--account <name>", "the account", DEFAULT_ACCOUNT)
    .option("--json", "print JSON, with the policy as it was understood")
    .action(async ({ account, json }) => {
      const settings = readSettings(environment);
      const stored = await withDatabase(settings, (kv) => new PolicyStore(kv).read(account));
      if (json) {
        const { policy = null, source = null, version = null, updatedAt = null } = stored ?? {};
        return printJson({ account, policy, source, version, updated_at: updatedAt });
      }
      if (stored) return await printSource(stored.source);
      const fallback = settings.policyFile ? ` ${settings.policyFile} (EMLSCOPE_POLICY) applies to it.` : "";
      printProgress(`Account ${account} has no policy.${fallback}`);
    });
}

/** A key holder wrote it, so a terminal gets it escaped. A file or a pipe gets it exactly. */
async function printSource(source: string): Promise<void> {
  if (Deno.stdout.isTerminal()) printLines(source.trimEnd().replaceAll("\t", "  ").split(/\r?\n/));
  else await streamText(source);
}
