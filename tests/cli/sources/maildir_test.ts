import assert from "node:assert/strict";
import { mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempDatabase } from "../../support/process.ts";
import { describe, find, found, note, SEPARATOR } from "./found.ts";

async function folderOf(files) {
  const temp = await tempDatabase();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(temp.folder, name)), { recursive: true });
    writeFileSync(join(temp.folder, name), content);
  }
  return { ...temp, prefix: `${temp.folder}/` };
}

Deno.test("a Maildir's message is never split, however it is named on the command line", async () => {
  const message = note("a", `${SEPARATOR + note("b")}>From here`), name = "cur/1767000000.M1P2.host:2,S";
  await using temp = await folderOf({ [name]: SEPARATOR + message, "cur/.hidden": "x", "tmp/1": "x" });
  for (const path of [".", "cur", name]) {
    const all = await Array.fromAsync(find([join(temp.folder, path)]));
    assert.deepEqual(all, [{ name: join(temp.folder, name), bytes: new TextEncoder().encode(message) }]);
  }
});

Deno.test("a store with no inbox gives its folders, and none of Dovecot's files", async () => {
  const indexes = ["dovecot-uidvalidity.6f", "dovecot.list.index.log", "subscriptions", ".A/dovecot-uidlist"];
  await using temp = await folderOf({
    ...Object.fromEntries(indexes.map((name) => [name, "x"])),
    ".A/cur/1:2,": note("a"),
    ".A/new/2": note("b"),
  });
  assert.deepEqual(await found([temp.folder], temp), [".A/cur/1:2,: a", ".A/new/2: b"]);
});

Deno.test("a message that moves meanwhile is read once, and one that is removed is named", async () => {
  await using temp = await folderOf({ "cur/1": note("a"), "cur/2:2,": note("b"), "new/3": note("c"), "new/4": "x" });
  const all = [];
  for await (const mail of find([temp.folder])) {
    if (all.push(describe(mail, temp.prefix)) > 1) continue;
    renameSync(`${temp.folder}/cur/2:2,`, `${temp.folder}/cur/2:2,S`);
    renameSync(`${temp.folder}/new/3`, `${temp.folder}/cur/3:2,S`);
    rmSync(`${temp.folder}/new/4`);
  }
  assert.deepEqual(all, [
    "cur/1: a",
    "cur/2:2,S: b",
    "cur/3:2,S: c",
    "new/4! The message was removed before it could be read.",
  ]);
});

Deno.test("--since goes by a Maildir's times of arrival, and names the sources that have none", async () => {
  await using temp = await folderOf({ "M/cur/1": note("old"), "M/new/2": note("new"), "a.eml": note("a") });
  utimesSync(`${temp.folder}/M/cur/1`, new Date("2020-01-01"), new Date("2020-01-01"));
  const why = "--since needs the time of arrival, which only IMAP and a Maildir record.";
  assert.deepEqual(await found([temp.folder, `${temp.folder}/a.eml`], { ...temp, since: new Date("2021-01-01") }), [
    `${temp.folder}! Not read: 1 of its 3 files. ${why}`,
    "M/new/2: new",
    `a.eml! Not read. ${why}`,
  ]);
});
