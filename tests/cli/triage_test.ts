import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { toCsv, toJson } from "../../cli/triage/data.ts";
import { toMarkdown } from "../../cli/triage/markdown.ts";
import { toText } from "../../cli/triage/text.ts";
import { mail, multipart, part } from "../support/mail.ts";
import { FROM_SOURCE, runCommand, tempDatabase } from "../support/process.ts";

function lure(name) {
  return mail({
    headers: { From: "Microsoft 365 <desk@rnicrosoft-mail.example>", To: `${name}@firm.example`, Subject: "Mailbox" },
    text: `Dear ${name},\r\n\r\nYour mailbox password expires tonight. Sign in now to verify your account, or it ` +
      `will be suspended and your messages deleted.\r\n\r\nhttps://login.mailbox-keep.example/${name}\r\n`,
  });
}

async function mailFolder(extra = {}) {
  const temp = await tempDatabase();
  const report = mail({
    headers: { From: "Bo <bo@firm.example>", To: "abuse@firm.example", Subject: "FW: odd" },
    entity: multipart("mixed", [
      part("Content-Type: text/plain", "Odd?"),
      part("Content-Type: message/rfc822", lure("bo")),
    ]),
  });
  const files = { "a.eml": mail(), "b.eml": lure("ann"), "c.eml": report, ...extra };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(temp.folder, name), content);
  return temp;
}

Deno.test("triage groups a lure with its report, names a bad file, and goes on", async () => {
  await using temp = await mailFolder({ "bad.eml": "" });
  const { code, stdout, stderr } = await runCommand(["triage", temp.folder, "--json", "--fail-on", "moderate"]);
  const { campaigns, unreadable } = JSON.parse(stdout);
  assert.equal(code, 1);
  assert.match(stderr, /bad\.eml: The file is empty\.\nerror: Could not analyse 1 of 4 messages/);
  assert.deepEqual(unreadable, [{ file: join(temp.folder, "bad.eml"), reason: "The file is empty." }]);
  assert.deepEqual(campaigns.map(({ files }) => files.map((file) => basename(file))), [["b.eml", "c.eml"], ["a.eml"]]);
  const [{ subject, senders, recipients, reporters, indicators }] = campaigns;
  assert.deepEqual({ subject, senders, recipients, reporters }, {
    subject: "Mailbox",
    senders: ["desk@rnicrosoft-mail.example"],
    recipients: ["ann@firm.example", "bo@firm.example"],
    reporters: ["bo@firm.example"],
  });
  assert.ok(indicators.some(({ value }) => value.includes("mailbox-keep.example")));
  assert.ok(!indicators.some(({ value }) => value.includes("firm.example")));
});

Deno.test("analyze lists a report under the reported sender and subject", async () => {
  await using temp = await mailFolder();
  const { stdout } = await runCommand(["analyze", join(temp.folder, "c.eml"), "--csv"]);
  assert.match(stdout, /^"score","level","file","from","subject"\r\n.*"desk@rnicrosoft-mail\.example","Mailbox"\r\n$/);
});

for (
  const [flags, code, expected] of [
    [["--fail-on", "moderate"], 2, /^3 messages en 2 campagnes, 1 au-dessus/],
    [["--csv"], 0, /^"id","count",.*"files"\r\n"cmp_\w+","2",.*\r\n"cmp_\w+","1",.*\r\n$/],
    [["--markdown", "--lang", "en"], 0, /^# Triage\n[^]*Reported by\*\*: `bo@firm\.example`/],
    [["--stix"], 0, /^\{"type":"bundle".*"type":"campaign".*\}\n$/],
    [["--misp"], 0, /^\{"response":\[\{"Event".*\}\n$/],
    [["--csv", "--misp"], 1, /cannot be used with/],
  ]
) {
  Deno.test(`triage ${flags.join(" ")}`, async () => {
    await using temp = await mailFolder();
    const result = await runCommand(["triage", temp.folder, ...flags]);
    assert.match(result.stdout + result.stderr, expected);
    assert.equal(result.code, code);
  });
}

Deno.test("triage reads standard input, and keeps its status when its output is closed", async () => {
  const child = new Deno.Command(FROM_SOURCE[0], {
    args: [...FROM_SOURCE.slice(1), "triage", "--fail-on", "moderate"],
    env: { EMLSCOPE_KV: ":memory:", EMLSCOPE_OFFLINE: "1" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  await child.stdout.cancel();
  await new Blob([lure("ann")]).stream().pipeTo(child.stdin);
  assert.deepEqual([await new Response(child.stderr).text(), (await child.status).code], ["", 2]);
});

const CAMPAIGN = {
  id: "cmp_1",
  count: 2,
  level: "high",
  score: 55,
  category: "scam",
  subject: "Prize",
  senders: ["win@lure.example"],
  recipients: ["ann@firm.example", "bo@firm.example"],
  reporters: ["bo@firm.example"],
  first_seen: "2026-03-01T08:00:00.000Z",
  last_seen: "2026-03-02T09:30:00.000Z",
  indicators: [{ type: "domain", value: "lure.example", defanged: "lure[.]example", signal: "lure" }],
  files: ["a.eml", "b.eml"],
};

function render(writer, campaigns, unreadable = []) {
  return [...writer({ campaigns, unreadable, lang: "en" })].join("").replace(/\p{Cc}\[\d+m/gu, "");
}

Deno.test("the terminal shows a campaign whole, and folds the low ones with the reported first", () => {
  const low = { ...CAMPAIGN, level: "low", count: 1, subject: "", reporters: [] };
  const lines = render(toText, [CAMPAIGN, ...Array(11).fill(low), { ...low, reporters: ["cy@firm.example"] }]);
  assert.deepEqual(lines.split("\n"), [
    "14 messages in 13 campaigns, 1 above low.",
    "",
    "High (55/100) · Scam · 2 messages",
    "  Subject      Prize",
    "  Seen         2026-03-01 08:00 – 2026-03-02 09:30 UTC",
    "  From         win[@]lure[.]example",
    "  Received by  ann@firm.example, bo@firm.example",
    "  Reported by  bo@firm.example",
    "  To block     domain  lure[.]example",
    "  Files        a.eml, b.eml",
    "  Id           cmp_1",
    "",
    "Low · 12 messages in 12 campaigns",
    "     1 × (no subject)  (Reported by cy@firm.example)",
    ...Array(9).fill("     1 × (no subject)  (a.eml)"),
    "  and 2 more. --json and --csv list everything.",
    "",
  ]);
});

Deno.test("text from a message or a file's name stays text", () => {
  const text = "=1+1 `![x](y)` <b>|\n# \x1b[2J\u202e";
  const odd = { ...CAMPAIGN, subject: text, senders: [text], recipients: [text], reporters: [text], files: [text] };
  const campaigns = [odd, { ...odd, level: "low" }], unreadable = [{ file: text, reason: text }];
  for (const writer of [toText, toCsv, toMarkdown, toJson]) {
    assert.doesNotMatch(render(writer, campaigns, unreadable), /[^\P{Cc}\r\n]|\u202e|^# [^T]/mu);
  }
  assert.equal(render(toCsv, [odd]).match(/"'=1\+1/g).length, 5);
  assert.doesNotMatch(render(toMarkdown, campaigns, unreadable).replace(/`[^`\n]+`/g, ""), /[<`!]|1\+1/);
  assert.deepEqual(JSON.parse(render(toJson, campaigns, unreadable)), { campaigns, unreadable });
});
