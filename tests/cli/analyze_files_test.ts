import assert from "node:assert/strict";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { findMail } from "../../cli/sources/mod.ts";
import { mail } from "../support/mail.ts";
import { FROM_SOURCE, runCommand, tempDatabase } from "../support/process.ts";

function writeMail(folder, names, content = mail()) {
  for (const path of names.map((name) => join(folder, name))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

async function found(folder) {
  const all = await Array.fromAsync(findMail([folder], { environment: {}, maxBytes: 1e6 }));
  return all.map(({ name, error }) => relative(folder, name) + (error ? `: ${error.message}` : ""));
}

Deno.test("a link to a file is followed, a broken one is reported, and one to a folder is left", async () => {
  await using temp = await tempDatabase();
  writeMail(temp.folder, ["outside.eml", "box/a.eml"]);
  for (const [name, target] of [["b", "../outside.eml"], ["c", "absent"], ["loop", "."]]) {
    symlinkSync(target, join(temp.folder, "box", name));
  }
  assert.deepEqual(await found(join(temp.folder, "box")), ["a.eml", "b", "c: No such file."]);
});

Deno.test("a Maildir gives its messages and none of its bookkeeping", async () => {
  await using temp = await tempDatabase();
  const messages = [".Sent/cur/3", ".Sent/new/4", "cur/1:2,S", "new/2", "plain/subscriptions", "saved.eml"];
  const indexes = ["dovecot.index", ".uidvalidity", ".Sent/maildirfolder", "tmp/5", "courierimapkeywords/:list"];
  writeMail(temp.folder, [...messages, ...indexes]);
  assert.deepEqual(await found(temp.folder), messages);
});

for (const command of ["analyze", "evaluate"]) {
  Deno.test(`${command} reads a message over 10 MB, unless EMLSCOPE_MAX_FILE_MB forbids it`, async () => {
    await using temp = await tempDatabase();
    writeMail(temp.folder, ["legitimate/a.eml"], mail({ files: [{ name: "a.dat", content: new Uint8Array(9e6) }] }));
    assert.equal((await runCommand([command, temp.folder])).code, 0);
    const { code, stderr } = await runCommand([command, temp.folder], { EMLSCOPE_MAX_FILE_MB: "11" });
    assert.equal(code, 1);
    assert.match(stderr, /a\.eml: The file is over the limit of 11 MB/);
  });
}

for (
  const [options, code, stderr] of [
    [["--json"], 0, ""],
    [["--csv"], 0, ""],
    [["--json", "--fail-on", "low"], 2, ""],
    [["--json", "--fail-on", "high"], 1, "error: The output was closed before --fail-on could be decided.\n"],
  ]
) {
  Deno.test(`analyze ${options.join(" ")} stops with ${code} when its output is closed`, async () => {
    await using temp = await tempDatabase();
    writeMail(temp.folder, ["a.eml"]);
    const child = new Deno.Command(FROM_SOURCE[0], {
      // A command that went on would report the absent file.
      args: [...FROM_SOURCE.slice(1), "analyze", temp.folder, join(temp.folder, "absent"), ...options],
      env: { EMLSCOPE_KV: ":memory:", EMLSCOPE_OFFLINE: "1" },
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    await child.stdout.cancel();
    assert.deepEqual([await new Response(child.stderr).text(), (await child.status).code], [stderr, code]);
  });
}
