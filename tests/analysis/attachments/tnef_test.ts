import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Budget } from "../../../analysis/common/budget.ts";
import { inspectTnef } from "../../../analysis/attachments/inspectors/tnef.ts";
import { damagedCopies, tnefFile } from "../../support/files/outlook.ts";
import { seededRandom } from "../../support/random.ts";

function inspect(bytes) {
  const seen = { members: [], links: [], parts: [], skipped: [] };
  inspectTnef(bytes, {
    budget: new Budget(),
    member: ({ name, read }) => seen.members.push([name, read()]) > 0,
    link: ({ raw }) => seen.links.push(raw),
    part: (part) => seen.parts.push(Buffer.from(part).toString()),
    skipped: ({ en }) => seen.skipped.push(en),
    text() {},
  });
  return seen;
}

const INNER = tnefFile({ html: "<p>Hello</p>" });
const FILE = tnefFile({
  rtf: "{\\rtf1 See https://a.example/x}",
  files: [{ name: "Menu de l'été.txt", content: "soup" }, { name: "Forwarded", message: INNER }],
});

Deno.test("winmail.dat gives its files, embedded messages and body", () => {
  assert.deepEqual(inspect(FILE), {
    members: [["Menu de l'été.txt", Buffer.from("soup")], ["Forwarded", INNER]],
    links: ["https://a.example/x"],
    parts: [],
    skipped: [],
  });
  assert.match(inspect(INNER).parts[0], /<p>Hello<\/p>$/);
});

Deno.test("a damaged winmail.dat gives what it can, and says so", () => {
  const { members, skipped } = inspect(FILE.subarray(0, -20));
  assert.deepEqual([members.length, skipped], [2, ["its damaged parts"]]);
  for (const copy of damagedCopies(FILE, seededRandom(5))) assert.doesNotThrow(() => inspect(copy));
});
