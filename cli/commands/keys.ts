import type { Command } from "commander";
import {
  DEFAULT_ACCOUNT,
  DEFAULT_OVERLAP_SECONDS,
  DEFAULT_PER_DAY,
  DEFAULT_PER_MINUTE,
  keyState,
  MAX_OVERLAP_SECONDS,
  type NewKey,
  SCOPES,
  UNUSED,
  type UsedKey,
} from "../../access/mod.ts";
import { withAccess } from "../database.ts";
import type { Environment } from "../paths.ts";
import { readSettings } from "../settings.ts";
import { printJson, printLines, printRecords } from "../terminal.ts";
import { readChoices, readInteger, readMoment } from "../values.ts";

const COLUMNS = [
  "prefix",
  "name",
  "account",
  "state",
  "scopes",
  "per_minute",
  "per_day",
  "expires_at",
  "last_used_at",
  "calls_today",
] as const;

export function addKeysCommand(program: Command, environment: Environment): void {
  const keys = program.command("keys").description("create, list, rotate and revoke API keys");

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
        if (json) printJson({ key: token, ...presentKey({ ...key, ...UNUSED }) });
        else printLines([`Created key ${key.prefix} in account ${key.account}. It is shown only once:`, "", token]);
      })
    );

  keys.command("list")
    .description("list the keys, without their secrets")
    .option("--json", "print JSON")
    .action(({ json }) =>
      withAccess(readSettings(environment), async (access) => {
        const used = await access.keys.withUse(await access.keys.list());
        printRecords(used.map(presentKey), { json, columns: COLUMNS, whenEmpty: "No keys." });
      })
    );

  keys.command("revoke <prefix>")
    .description("refuse a key, and those that descend from it, from the next request on")
    .option("--json", "print JSON")
    .action((prefix: string, { json }) =>
      withAccess(readSettings(environment), async (access) => {
        const key = await access.keys.revoke(prefix);
        if (key === null) throw noSuchKey(prefix);
        const [revoked, ...others] = await access.keys.withUse([key, ...await access.keys.revokedWith(key)]);
        if (json) return printJson({ ...presentKey(revoked), also_revoked: others.map(presentKey) });
        printLines([
          `Revoked key ${key.prefix} (${key.name}).`,
          ...others.map(({ prefix, name }) => `Revoked with it: ${prefix} (${name}).`),
        ]);
      })
    );

  keys.command("rotate <prefix>")
    .description("give a key a new secret and show it once")
    .option("--overlap-seconds <seconds>", "how long the old secret still works", readOverlap, DEFAULT_OVERLAP_SECONDS)
    .option("--json", "print JSON")
    .action((prefix: string, { overlapSeconds, json }) =>
      withAccess(readSettings(environment), async (access) => {
        const rotated = await access.keys.rotate(prefix, { overlapSeconds });
        if (rotated === null) throw noSuchKey(prefix);
        const { token, key } = rotated;
        const end = rotated.overlapEndsAt.toISOString();
        if (json) return printJson({ key: token, ...presentKey(key), overlap_ends_at: end });
        printLines([
          `Rotated key ${key.prefix}. The old secret stops at ${end}. The new one is shown only once:`,
          "",
          token,
        ]);
      })
    );
}

function noSuchKey(prefixOrToken: string): Error {
  // What follows a dot would be a secret.
  return new Error(`No key has the prefix "${prefixOrToken.split(".")[0]}". See "keys list".`);
}

function readOverlap(text: string): number {
  return readInteger(text, { min: 0, max: MAX_OVERLAP_SECONDS });
}

function readLimit(text: string): number {
  return readInteger(text, { min: 1, max: Number.MAX_SAFE_INTEGER });
}

function presentKey(key: UsedKey) {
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
    rotated_at: key.rotatedAt?.toISOString() ?? null,
    last_used_at: key.lastUsedAt?.toISOString() ?? null,
    calls_today: key.callsToday,
    quota_used_today: key.quotaUsedToday,
  };
}
