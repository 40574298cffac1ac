import type { Command } from "commander";
import { existsSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { loadBackupFormat, restoreBackup, takeBackup } from "../../access/mod.ts";
import { PolicyStore, shelfOf } from "../../policies/mod.ts";
import { withDatabase } from "../database.ts";
import { type Environment, resolveTyped } from "../paths.ts";
import { readSettings } from "../settings.ts";
import { messageOf, printJson, printLines } from "../terminal.ts";

/** About 500,000 keys, or a hundred policies of the largest size. */
const MAX_BACKUP_MIB = 256;

export function addBackupCommands(program: Command, environment: Environment): void {
  program.command("backup <file>")
    .description("write the accounts, keys and policies to a JSON file, with hashes in place of secrets")
    .option("--force", "replace the file if it exists")
    .option("--json", "print JSON")
    .action(async (file: string, { force, json }) => {
      const path = resolveTyped(file, environment);
      const settings = readSettings(environment);
      if (settings.database.kind === "embedded") await checkSource(settings.database.path, path);
      const { formatBackup } = await loadBackupFormat();
      const backup = await withDatabase(settings, (kv) => takeBackup(kv, shelfOf(new PolicyStore(kv))));
      await save(path, { text: formatBackup(backup), force }).catch((error) => {
        throw new Error(`Cannot write ${path}: ${messageOf(error)}`);
      });
      const counts = { accounts: backup.accounts.length, keys: backup.keys.length, policies: backup.policies.length };
      if (json) printJson({ path, ...counts });
      else printLines([`Wrote ${path}: ${listCounts(counts)}.`]);
    });

  program.command("restore <file>")
    .description(
      "add a backup's missing accounts, keys and policies; what is revoked or disabled on either side stays so",
    )
    .option("--json", "print JSON")
    .action(async (file: string, { json }) => {
      const path = resolveTyped(file, environment);
      const { parseBackup } = await loadBackupFormat();
      const backup = await load(path).then(parseBackup).catch((error) => {
        throw new Error(`Nothing was restored from ${path}. ${messageOf(error)}`);
      });
      const restored = await withDatabase(
        readSettings(environment),
        (kv) => restoreBackup(kv, backup, { shelf: shelfOf(new PolicyStore(kv)) }),
      );
      if (json) return printJson(restored);
      printLines([
        `Accounts: ${listCounts(restored.accounts)}.`,
        `Keys: ${listCounts(restored.keys)}.`,
        `Policies: ${listCounts(restored.policies)}.`,
      ]);
    });
}

/** A mistyped setting must not replace a good backup with an empty one, nor a mistyped file the database. */
async function checkSource(database: string, target: string): Promise<void> {
  if (!existsSync(database)) throw new Error(`There is no database at ${database} (EMLSCOPE_KV).`);
  const source = await Deno.realPath(database);
  if (existsSync(target) && [source, `${source}-wal`, `${source}-shm`].includes(await Deno.realPath(target))) {
    throw new Error(`${target} belongs to the database. Choose another file.`);
  }
}

async function save(path: string, { text, force }: { text: string; force?: boolean }): Promise<void> {
  checkSize(new TextEncoder().encode(text).length);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing) return await create(path, text);
  if (!existing.isFile()) throw new Error("It is not a file.");
  if (!force) throw new Error("It exists. Add --force to replace it.");
  // The older backup stays whole until the new one is, and its mode is not inherited.
  const draft = `${path}.${crypto.randomUUID()}`;
  await create(draft, text);
  await Deno.rename(draft, path).finally(() => rm(draft, { force: true }));
}

async function create(path: string, text: string): Promise<void> {
  try {
    await Deno.writeTextFile(path, text, { createNew: true, mode: 0o600 });
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) await rm(path, { force: true });
    throw error;
  }
}

async function load(path: string): Promise<string> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new Error("There is no such file.");
  checkSize(found.size);
  // The decoder drops the byte order mark that an editor may have added.
  return new TextDecoder().decode(await Deno.readFile(path));
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BACKUP_MIB * 2 ** 20) throw new Error(`A backup holds at most ${MAX_BACKUP_MIB} MiB.`);
}

function listCounts(counts: Record<string, number>): string {
  return Object.entries(counts).map(([name, count]) => `${name} ${count}`).join(", ");
}
