import type { Command } from "commander";
import type { Account } from "../../access/mod.ts";
import { withAccess } from "../database.ts";
import type { Environment } from "../paths.ts";
import { readSettings } from "../settings.ts";
import { printJson, printLines, printRecords } from "../terminal.ts";

const COLUMNS = ["name", "state", "created_at", "disabled_at"] as const;
const SWITCHES = [
  ["disable", "refuse every key of an account"],
  ["enable", "accept the keys of an account again"],
] as const;

export function addAccountsCommand(program: Command, environment: Environment): void {
  const accounts = program.command("accounts").description("list, disable and enable accounts");

  accounts.command("list")
    .description("list the accounts")
    .option("--json", "print JSON")
    .action(({ json }) =>
      withAccess(readSettings(environment), async (access) => {
        const records = (await access.accounts.list()).map(presentAccount);
        printRecords(records, { json, columns: COLUMNS, whenEmpty: "No accounts." });
      })
    );

  for (const [verb, description] of SWITCHES) {
    accounts.command(`${verb} <name>`)
      .description(description)
      .option("--json", "print JSON")
      .action((name: string, { json }) =>
        withAccess(readSettings(environment), async (access) => {
          const account = await access.accounts[verb](name);
          if (account === null) throw new Error(`No account is named "${name}". See "accounts list".`);
          const record = presentAccount(account);
          if (json) printJson(record);
          else printLines([`Account ${record.name} is ${record.state}.`]);
        })
      );
  }
}

function presentAccount({ name, createdAt, disabledAt }: Account) {
  return {
    name,
    state: disabledAt === null ? "enabled" : "disabled",
    created_at: createdAt.toISOString(),
    disabled_at: disabledAt?.toISOString() ?? null,
  };
}
