import type { Command } from "commander";
import {
  type ApiKey,
  DEFAULT_ACCOUNT,
  DEFAULT_PER_DAY,
  DEFAULT_PER_MINUTE,
  keyState,
  type NewKey,
  SCOPES,
} from "../../access/mod.ts";
import { withAccess } from "../database.ts";
import type { Environment } from "../paths.ts";
import { readSettings } from "../settings.ts";
import { printJson, printLines, printRecords } from "../terminal.ts";
import { readChoices, readInteger, readMoment } from "../values.ts";

const COLUMNS = ["prefix", "name", "account", "state", "scopes", "per_minute", "per_day", "expires_at"] as const;

export function addKeysCommand(program: Command, environment: Environment): void {
  const keys = program.command("keys").description("create, list and revoke API keys");

  keys.command("create")
    .description("create a key and show it once")
    .requiredOption("--name <name>", "what the key is for")
    .requiredOption("--scopes <list>", `one or more of ${SCOPES.join(",")}`, (text) => readChoices(text, SCOPES))
    .option("--account <name>", "created on first use", DEFAULT_ACCOUNT)
    .option("--expires <when>", "90d, 12h or an ISO 8601 date (default: never)", (text) => readMoment(text, "future"))
    .option("--per-minute <calls>", "limit for a UTC minute", readLimit, DEFAULT_PER_MINUTE)
    .option("--per-day <calls>", "limit for a UTC day", readLimit, DEFAULT_PER_DAY)
    .option("--json", "print JSON")
    .action(({ expires, json, ...request }: NewKey & { expires?: Date; json?: boolean }) =>
      withAccess(readSettings(environment), async (access) => {
        const { token, key } = await access.keys.create({ ...request, expiresAt: expires });
        if (json) printJson({ key: token, ...presentKey(key) });
        else printLines([`Created key ${key.prefix} in account ${key.account}. It is shown only once:`, "", token]);
      })
    );

  keys.command("list")
    .description("list the keys, without their secrets")
    .option("--json", "print JSON")
    .action(({ json }) =>
      withAccess(readSettings(environment), async (access) => {
        printRecords((await access.keys.list()).map(presentKey), { json, columns: COLUMNS, whenEmpty: "No keys." });
      })
    );

  keys.command("revoke <prefix>")
    .description("refuse a key from its next request on")
    .option("--json", "print JSON")
    .action((prefix: string, { json }) =>
      withAccess(readSettings(environment), async (access) => {
        const key = await access.keys.revoke(prefix);
        // What follows a dot would be a secret.
        if (key === null) throw new Error(`No key has the prefix "${prefix.split(".")[0]}". See "keys list".`);
        if (json) printJson(presentKey(key));
        else printLines([`Revoked key ${key.prefix} (${key.name}).`]);
      })
    );
}

function readLimit(text: string): number {
  return readInteger(text, { min: 1, max: Number.MAX_SAFE_INTEGER });
}

function presentKey(key: ApiKey) {
  return {
    prefix: key.prefix,
    name: key.name,
    account: key.account,
    state: keyState(key, new Date()),
    scopes: key.scopes,
    per_minute: key.perMinute,
    per_day: key.perDay,
    created_at: key.createdAt.toISOString(),
    expires_at: key.expiresAt?.toISOString() ?? null,
    revoked_at: key.revokedAt?.toISOString() ?? null,
  };
}
