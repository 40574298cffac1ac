import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { readSamples } from "../../../cli/evaluation/samples.ts";
import { mail } from "../../support/mail.ts";
import { runCommand } from "../../support/process.ts";

const QUIET = mail({ text: "Lunch at noon?" });
const LOUD = mail({ html: '<a href="https://elsewhere.example/">https://www.bank.example/</a>' });

function folderOf(files) {
  const path = Deno.makeTempDirSync();
  for (const [name, content] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(path, name)), { recursive: true });
    Deno.writeTextFileSync(join(path, name), content);
  }
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

Deno.test("evaluate counts a table of labels, names each bad row and goes on", async () => {
  const rows = ["\ufeffLabel\tnote\tFile", "Phishing\t\ta", "spam\tx\tb", "ham\t\tc", "benign\t\td", "", "odd\t\te"];
  const table = [...rows, "ham\t\tgone", "ham\t\tempty", "ham\t\ta"].join("\r\n");
  using folder = folderOf({ "labels.tsv": table, a: LOUD, b: QUIET, c: QUIET, d: LOUD, e: QUIET, empty: "" });
  const { stdout, stderr, code } = await runCommand(["evaluate", folder.path, "--json"]);
  const figures = JSON.parse(stdout);
  const half = { detected: 1, detection_rate: 0.5, false_alarms: 1, false_alarm_rate: 0.5 };
  assert.deepEqual(figures.levels[0], { at_least: "moderate", ...half });
  assert.partialDeepStrictEqual(figures.levels[2], { at_least: "critical", detected: 0, false_alarms: 0 });
  assert.partialDeepStrictEqual(figures.signals, [{ id: "link_deceptive", ...half }]);
  const names = [figures.missed, figures.falsely_flagged, figures.skipped].map((list) => list.map(({ file }) => file));
  assert.deepEqual(names, [["b"], ["d"], ["e", "a", "gone", "empty"]]);
  assert.match(stderr, /e: Unknown label "odd"[^]*leave out 4 of 8/);
  assert.equal(code, 1);
});

Deno.test("evaluate reads one folder per label, and gives no rate for an absent label", async () => {
  using folder = folderOf({ "phishing/old/a.eml": LOUD, "phishing/b.eml": QUIET, "phishing/.DS_Store": "" });
  const { stdout, code } = await runCommand(["evaluate", folder.path]);
  assert.match(stdout, /^moderate +1 \(50\.0%\) +-$/m);
  assert.match(stdout, /Missed.*\n +phishing.b\.eml: low/);
  assert.equal(code, 0);
});

Deno.test("a set that cannot be read gets an error that says why", () => {
  using folder = folderOf({ "commas/labels.tsv": "file,label", "flat/a.eml": QUIET });
  for (
    const [name, error] of [["gone", /No such/], ["commas", /must name the columns/], ["flat", /No labelled mail/]]
  ) {
    assert.throws(() => readSamples(join(folder.path, name)), error);
  }
});
