import assert from "node:assert/strict";
import { join } from "node:path";
import { createKey, runCommand, tempDatabase } from "../support/process.ts";

Deno.test("keys and accounts are managed from the command line", async () => {
  await using temp = await tempDatabase();
  const json = async (...args: string[]) => JSON.parse((await runCommand([...args, "--json"], temp.env)).stdout);
  const name = "soar\x1b[2J\x9b\u202e%c";
  const options = ["--name", name, "--account", "soc", "--expires", "90d", "--per-minute", "5"];
  const { key, prefix } = await createKey(temp.env, options);

  const [listed] = await json("keys", "list");
  assert.deepEqual([listed.prefix, listed.name, listed.account, listed.per_minute], [prefix, name, "soc", 5]);
  assert.equal(Math.round((Date.parse(listed.expires_at) - Date.parse(listed.created_at)) / 86_400_000), 90);
  assert.equal((await json("keys", "revoke", prefix)).state, "revoked");
  const { stdout } = await runCommand(["keys", "list"], temp.env);
  assert.match(stdout, /soar\\u001b\[2J\\u009b\\u202e%c +soc +revoked/);
  assert(!stdout.includes(key.split(".")[1]));

  await json("accounts", "disable", "soc");
  assert.equal((await json("accounts", "list"))[0].state, "disabled");
  assert.equal((await json("accounts", "enable", "soc")).state, "enabled");
});

const MISTAKES = [
  [["kees"], {}, /unknown command 'kees'/],
  [["keys", "create", "--name", "a", "--scopes", "all", "--json"], {}, /--scopes.*eml:analyze, cve:read/],
  [["keys", "revoke", "abc1234"], {}, /No key has the prefix "abc1234"/],
  [["accounts", "disable", "nobody"], {}, /No account is named "nobody"/],
  [["analyze", "a.eml", "--include", "all"], {}, /--include is invalid/],
  [["serve"], { PORT: "http" }, /PORT is invalid/],
  [["serve"], { EMLSCOPE_TLS_CERT: "absent.pem", EMLSCOPE_TLS_KEY: "absent.pem" }, /Cannot read EMLSCOPE_TLS_CERT/],
] as const;

for (const [args, env, message] of MISTAKES) {
  Deno.test(`${args.join(" ")} fails with ${message.source}`, async () => {
    const { code, stdout, stderr } = await runCommand([...args], env);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /^\s+at /m);
  });
}

Deno.test("analyze reports a bad file and goes on", async () => {
  await using temp = await tempDatabase();
  const [absent, notes, large, mail] = ["absent", "notes", "large", "mail"].map((name) => join(temp.folder, name));
  await Deno.writeTextFile(notes, "Nothing but words.");
  await Deno.writeFile(large, new Uint8Array(64 * 1024 * 1024 + 1));
  await Deno.writeTextFile(mail, "From: ann@corp.example\r\nSubject: Lunch\r\n\r\nAt noon\x1b[2J\r\n");

  const { code, stdout, stderr } = await runCommand(["analyze", absent, notes, large, mail, "--json", "--lang", "en"]);
  const { file, lang, message } = JSON.parse(stdout);
  assert.deepEqual([code, file.name, lang, message.subject], [1, "mail", "en", "Lunch"]);
  assert.match(stderr, /absent: No such file.*notes: The file is not an email.*large: .* 64 MB.*3 of 4/s);

  const plain = await runCommand(["analyze", mail, "--include", "body"]);
  assert.equal(plain.code, 0);
  assert.match(plain.stdout, /mail: .+ \(\d+\/100\)\n.*At noon\\u001b\[2J/s);
});

Deno.test("analyze lists a folder's mbox with no formula or escape, and fails on a level", async () => {
  await using temp = await tempDatabase();
  const mail = "From a@corp.example Mon Jan  1 10:00:00 2024\nFrom: a@corp.example\nSubject: =1+1\x1b[2J\n\nHi\n\n";
  await Deno.writeTextFile(join(temp.folder, "box"), mail + mail);
  const [csv, table] = await Promise.all(
    [["--csv", "--fail-on", "low"], ["--fail-on", "critical"]].map((args) =>
      runCommand(["analyze", temp.folder, ...args])
    ),
  );
  assert.deepEqual([csv.code, table.code, (csv.stdout + table.stdout).includes("\x1b")], [2, 0, false]);
  assert.match(csv.stdout, /box#1","a@corp.example","'=1\+1.*"\r\n.*box#2/);
  assert.match(table.stdout, /^SCORE.*box#1.*box#2/s);
});
