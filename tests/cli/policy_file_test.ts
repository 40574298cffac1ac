import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { mail } from "../support/mail.ts";
import { runCommand, tempDatabase } from "../support/process.ts";

const PLAIN = mail({ text: "See you at noon." });
const LINKED = mail({ text: "The minutes are at https://minutes.example/may" });
const BLOCK = "block: { domains: minutes.example }";

async function folderOf(files: Record<string, string>) {
  const scratch = await tempDatabase(), at = (name: string) => join(scratch.folder, name);
  for (const [name, text] of Object.entries(files)) {
    await Deno.mkdir(dirname(at(name)), { recursive: true });
    await Deno.writeTextFile(at(name), text);
  }
  return { ...scratch, at };
}

Deno.test("policy check passes what policy init prints", async () => {
  await using files = await folderOf({ "p.yaml": (await runCommand(["policy", "init"])).stdout });
  const { code, stdout } = await runCommand(["policy", "check", files.at("p.yaml")]);
  assert.equal(code, 0);
  assert.match(stdout, /is valid\. Entries: domains 1, .*block 2, rules 1\./);
});

Deno.test("policy check gives each fault a line, and names a file that it cannot read", async () => {
  await using files = await folderOf({ "p.yaml": "allow: gmail.com\nvip:" });
  const { code, stderr } = await runCommand(["policy", "check", files.at("p.yaml")]);
  assert.equal(code, 1);
  assert.match(stderr, /p\.yaml is refused\.\n {2}line 1, allow\[0\]: .*\n {2}line 2, vip: .*"vips"/);
  assert.match((await runCommand(["policy", "check", files.at("q.yaml")])).stderr, /q\.yaml: there is no such file/);
  assert.match((await runCommand(["policy", "check", files.folder])).stderr, /it is a folder/);
});

Deno.test("analyze and evaluate take EMLSCOPE_POLICY, and --policy wins over it", async () => {
  await using files = await folderOf({ "set/malicious/a.eml": LINKED, "block.yaml": BLOCK, "none.yaml": "" });
  const env = { EMLSCOPE_POLICY: files.at("block.yaml") };
  for (const command of ["analyze", "evaluate"]) {
    const args = [command, files.at("set"), "--json"];
    assert.match((await runCommand(args, env)).stdout, /policy_blocked/);
    const { code, stdout } = await runCommand([...args, "--policy", files.at("none.yaml")], env);
    assert.deepEqual([code, stdout.includes("policy_blocked")], [0, false]);
  }
});

Deno.test("evaluate --against lists the messages whose level changes, labelled or not", async () => {
  const mbox = [PLAIN, LINKED].map((text) => `From a@b.example Tue Oct  6 09:00:00 2026\n${text}\n\n`).join("");
  await using files = await folderOf({
    "set/legitimate/a.eml": LINKED,
    "set/inbox.mbox": mbox,
    "set/.DS_Store": "x",
    "labels.tsv": "file\tlabel\nset/legitimate/a.eml\t\nset/gone.eml\tham\n",
    "block.yaml": BLOCK,
    "none.yaml": "",
  });
  const [block, none] = [files.at("block.yaml"), files.at("none.yaml")];
  const { stdout } = await runCommand(["evaluate", files.at("set"), "--policy", block, "--against", none, "--json"]);
  const { compared, changed, skipped } = JSON.parse(stdout);
  assert.deepEqual([compared, skipped], [3, []]);
  assert.deepEqual(
    changed.map(({ file, label, before, gained }) => [file, label, before.level, gained[0].id]),
    [["inbox.mbox#2", null, "low", "policy_blocked"], [
      join("legitimate", "a.eml"),
      "legitimate",
      "low",
      "policy_blocked",
    ]],
  );
  const back = await runCommand(["evaluate", files.folder, "--policy", none, "--against", block]);
  assert.match(back.stdout, /1 of 1 \(0 up, 1 down\)[^]*a\.eml: \w+ \(\d+\) -> low .*\n {2}- policy_blocked/);
  assert.match(back.stderr, /gone\.eml: No such file/);
  assert.equal(back.code, 1);
});

Deno.test("evaluate --against needs a second policy", async () => {
  await using files = await folderOf({ "none.yaml": "" });
  assert.match((await runCommand(["evaluate", files.folder, "--against", files.at("none.yaml")])).stderr, /--policy/);
});
