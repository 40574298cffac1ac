import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { detectType } from "../../../analysis/attachments/detect.ts";
import { readZip } from "../../../analysis/attachments/inspectors/archives/mod.ts";
import { LISTED_NAMES } from "../../../analysis/attachments/inspectors/archives/listing.ts";
import { Budget } from "../../../analysis/common/budget.ts";
import { analyse } from "../../support/analyse.ts";
import { gzip, iso, rar4, rar5, sevenZip, sevenZipList, tar, zip } from "../../support/files/archives.ts";

const PAGE = { name: "sign-in.html", content: "<html><form><input type=password></form></html>" };
const TABLE = Array.from({ length: 4000 }, (_, i) => i).join();
const many = (count, extension) =>
  Array.from({ length: count }, (_, i) => ({ name: `${i}.${extension}`, content: "" }));
const large = (name, mebibytes) => ({ name, content: Buffer.alloc(mebibytes << 20, `\0${TABLE}`) });

function inspect(...archives) {
  const files = archives.map((content, index) => ({ name: `${index}.bin`, content }));
  const { attachments, verdict } = analyse({ files });
  const notice = verdict.signals.find(({ id }) => id === "content_not_inspected");
  return {
    names: attachments[0].entries.map(({ name }) => name),
    found: attachments.flatMap(({ findings }) => findings.map(({ kind, file }) => `${kind} ${file}`)),
    notice: notice?.evidence.join("\n"),
    scores: notice?.points > 0,
  };
}

const sevenZipOf = (members) => sevenZip(sevenZipList(members.map(({ name }) => name)));
for (const [format, build] of Object.entries({ zip, tar, rar4, rar5, "7z": sevenZipOf })) {
  Deno.test(`${format}: a program after 2,000 members is found`, () => {
    const { found, scores } = inspect(build([...many(2000, "txt"), { name: "a.exe" }]));
    assert.deepEqual([found, scores], [["executable a.exe"], false]);
  });
}

Deno.test("a disc image gives its program first when its members may not fit", () => {
  assert.deepEqual(inspect(iso([{ name: "a.txt", content: Buffer.alloc(2 << 20) }, { name: "b.exe" }])).names, [
    "b.exe",
    "a.txt",
  ]);
});

Deno.test("an archive that fits keeps its order", () => {
  const small = zip([{ name: "b.txt" }, PAGE, { name: "a.exe" }]), plain = zip([large("b.csv", 2), { name: "a.txt" }]);
  assert.deepEqual([inspect(small).names, inspect(plain).names], [["b.txt", PAGE.name, "a.exe"], ["b.csv", "a.txt"]]);
});

const damaged = { name: "log", packed: Buffer.alloc(20_000, 7), size: 20_000 };
const damagedGzip = Buffer.concat([gzip("").subarray(0, 10), damaged.packed]);
for (
  const [padding, build] of [
    ["many members", () => [zip([...many(2000, "txt"), PAGE])]],
    ["large members", () => [zip([large("a.csv", 16), large("b.csv", 16), PAGE])]],
    ["damaged members", () => [zip([damaged, damaged, PAGE])]],
    ["damaged attachments", () => [damagedGzip, damagedGzip, zip([PAGE])]],
    ["a full inner archive", () => [zip([{ name: "a.zip", content: zip(many(2000, "txt")) }, PAGE])]],
    ["a RAR header that is cut", () => [Buffer.concat([rar4([PAGE]), Buffer.alloc(3)])]],
  ]
) {
  Deno.test(`a page is read in spite of ${padding}`, () => {
    assert.deepEqual(inspect(...build()).found, [`credential_form ${PAGE.name}`]);
  });
}

const lying = (name) => ({ ...large(name, 16), size: 1 });
const tinyChunks = Buffer.alloc(4 * 1001, Buffer.from([2, 0, 0, 1]));
for (
  const [excess, build, reason] of [
    ["a page behind 2,000 pages", () => zip([...many(2000, "html"), PAGE]), /left no room/],
    ["a page behind false sizes", () => zip([lying("a"), lying("b"), PAGE]), /left no room/],
    [
      "an archive behind a full one",
      () =>
        zip([{ name: "a.zip", content: zip(many(2000, "txt")) }, { name: "b.zip", content: zip([PAGE]), size: 1e6 }]),
      /left no room/,
    ],
    ["too many names", () => sevenZipOf(many(100_001, "a")), /100,000 names/],
    ["too long a path", () => zip([{ name: "a".repeat(5000) }]), /4,096 characters/],
    ["a name of megabytes", () => gzip("", { name: ".".repeat(8_000_001) }), /8 million characters/],
    ["a huge 7z list", () => sevenZip(Buffer.alloc(9), { coder: [1, 0], size: 5 << 20 }), /4 MiB of 7z/],
    ["a deflated 7z list", () => sevenZip(Buffer.alloc(9), { coder: [3, 4, 1, 8] }), /archivers do not use/],
    ["tiny LZMA2 chunks", () => sevenZip(tinyChunks, { coder: [0x21, 0x21, 1, 16], size: 1001 }), /LZMA2 chunks/],
    ["tiny gzip streams", () => Buffer.concat(Array(2002).fill(gzip("a"))), /joined gzip/],
  ]
) {
  Deno.test(`${excess}: the excess scores`, () => {
    const { notice, scores } = inspect(build());
    assert.match(notice, reason);
    assert.equal(scores, true);
  });
}

Deno.test("more scripts than can be listed are no excess", () => {
  assert.equal(inspect(zip(many(2100, "js"))).scores, false);
});

Deno.test("the names of all archives come out of one budget", () => {
  const budget = new Budget(), archive = zip(many(3, "txt"));
  budget.take(LISTED_NAMES, LISTED_NAMES.amount - 4);
  assert.deepEqual([readZip(archive, budget), readZip(archive, budget)].map((parts) => [...parts].length), [3, 1]);
});

Deno.test("padding does not hide that a ZIP is a document", () => {
  assert.equal(detectType(zip([...many(2000, "txt"), { name: "[Content_Types].xml" }, { name: "word/a" }])), "ooxml");
});
