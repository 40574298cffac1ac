import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Budget } from "../../../analysis/common/budget.ts";
import { detectType } from "../../../analysis/attachments/detect.ts";
import * as archives from "../../../analysis/attachments/inspectors/archives/mod.ts";
import { gzip, iso, rar4, rar5, sevenZip, sevenZipList, tar, zip } from "../../support/files/archives.ts";
import { seededRandom } from "../../support/random.ts";
import { ENTRIES } from "../../../analysis/attachments/limits.ts";

// Written by 7-Zip from note.txt, docs/résumé.js and empty.txt: plain, with a password, and with the names hidden too.
const [PLAIN_7Z, LOCKED_7Z, HIDDEN_7Z] = [
  "N3q8ryccAATx97KAkAAAAAAAAAAhAAAAAAAAAAu7e7cBABVoYXJtbGVzcyB0b28KaGFybWxlc3MKAAAAgTMHrg/PpC64D+vqnL82Pf5zJYHyAbcIlPlzTpkZ6TCP5DS3oALf859S/JLc3ygjl3LmwHJJE8X9akCgMABB1jxpl3H7oBei6wGnwvP4XdqsgUjo5WbHxQADVa8WAtxqC0P1JFQRVV42dEjkq12tVWRaGgAXBhoBCXYABwsBAAEjAwEBBV0AEAAADICWCgHBSZ/PAAA=",
  "N3q8ryccAASBmVBwtQAAAAAAAAAiAAAAAAAAAFHP1GUmUvz2aELyDS1kPdjwI7pEdHtB07lmDQ0KiCzjyZ4kIgAAgTMHrg/QDrA8nzkQnJ+m1TPasi6w6NgoT028iLrJEr6EOU32RZQ6vDzRBmU38WTeHyp1tfGSa4uRMqnuG6JhGvBA6ZPPYO+o0JKtcJQymJkT6lY6xObBvPHCshbEcfc1uB7N5N1jE74w9Jddo+OPiRRgYH7FAesW45rzatW4xYKuBm+24OEInpVH1vmOjySYAAAAFwYgAQmAlQAHCwEAASMDAQEFXQAQAAAMgLYKAeSuSk4AAA==",
  "N3q8ryccAAQobHA9wAAAAAAAAAA+AAAAAAAAAOVvhcJxKAjG3TpzdXgSXtW1hLuThxByPAX3K2ZIXNmawBzC9xHL29baGy3ZiYtuOvzsJbrCkjV8eeYAXNrHjpxIAT0pStU8p5/EuzkQkaBfGUkspQNQ0k4kVTlAUNDbIN8u43NTKhZpUOjGrw5UcotvUbKATqHlUiXcNUq7d6Jub+rGSfcN4TdUKMC0NFpX+MR4XFal/A6lvPbauZhWDrJXN6cr/YBMiC6Ece5Uf72JtKfkpE2EZ/0T5fUV5vgNDkaorBgXBiABCYCgAAcLAQACJAbxBwESUw8JrIqFxARL8KC3ge+23iqIIwMBAQVdABAAAAEADICVgLYKAVn1RscAAA==",
].map((text) => Buffer.from(text, "base64"));

const INSPECTORS = {
  zip: archives.inspectZip,
  gzip: archives.inspectGzip,
  tar: archives.inspectTar,
  iso: archives.inspectIso,
  rar: archives.inspectRar,
  "7z": archives.inspect7z,
};

/** One line for each thing reported. */
function inspect(bytes) {
  const lines = [], budget = new Budget();
  INSPECTORS[detectType(bytes)]?.(bytes, {
    name: "report.csv.gz",
    budget,
    finding: (kind, detail) => lines.push(`${kind}: ${detail}`),
    skipped: () => lines.push("skipped"),
    member({ name, size, encrypted, read }) {
      const content = read?.();
      lines.push(`${name} ${content ? `= ${Buffer.from(content)}` : `(${size})`}${encrypted ? " encrypted" : ""}`);
      return budget.take(ENTRIES);
    },
  });
  return lines;
}

const A = { name: "a.txt", content: "one" }, B = { name: "é.js", content: "two" };
const BOTH = ["a.txt = one", "é.js = two"];
const hex = (text) => Buffer.from(text, "hex"),
  joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const unixName = (name) => joined("NM", [5 + Buffer.byteLength(name), 1, 0], name);
/** Points at the content of an image's first file. */
const continuation = (length) => joined("CE", [28, 1], ...[20, 0, length].map((low) => [low, 0, 0, 0, 0, 0, 0, low]));
const LIST = sevenZipList(["a.txt", "é.js"]), LISTED = ["a.txt = ", "é.js = "], LZMA2 = [0x21, 0x21, 1, 16];
// A list of 62 bytes, packed by liblzma.
const LZMA2_LIST = hex(
  "e0003d00295d0000817a949df2bda865778de054838f46d5b884da80fbaa37e048e2161e48c1aa86d23ba3f681a0000000",
);
const CASES = [
  ["ZIP folder told by its attribute", zip([{ name: "d", content: "", attributes: 16 }, { ...A, name: "d/a" }]), [
    "d/a = one",
  ]],
  ["ZIP file with the attribute of a folder", zip([{ ...A, attributes: 16, size: 0 }]), ["a.txt = one"]],
  ["gzip with padding", joined(gzip("one"), "\0\0\r\n"), ["report.csv = one"]],
  ["gzip with trailing bytes", joined(gzip("one"), "-- footer"), ["skipped", "report.csv = one"]],
  ["joined gzip streams", joined(gzip("one"), gzip("two", { name: "b" })), ["report.csv = onetwo"]],
  ["gzip before a damaged one", joined(gzip("one"), gzip("").subarray(0, 10), [7]), ["skipped", "report.csv = one"]],
  ["gzip with a wrong checksum", joined(gzip("one").subarray(0, -8), "12345678"), ["report.csv = one"]],
  ["Rock Ridge", iso([{ ...A, systemUse: joined(unixName("Été "), unixName("1.txt")) }], { joliet: false }), [
    "Été 1.txt = one",
  ]],
  [
    "Rock Ridge continued",
    iso([{ name: "a", content: unixName("b.txt"), systemUse: joined(unixName("a"), continuation(10)) }], {
      joliet: false,
    }),
    [`ab.txt = ${unixName("b.txt")}`],
  ],
  [
    "Rock Ridge in a loop",
    iso([{ name: "a", content: continuation(28), systemUse: continuation(28) }], { joliet: false }),
    [`A = ${continuation(28)}`],
  ],
  ["Rock Ridge over a program", iso([{ ...A, name: "a.exe", systemUse: unixName("a.txt") }], { joliet: false }), [
    "A.EXE = one",
  ]],
  ["RAR 4 volume", rar4([A, { ...B, split: true }]), ["skipped", "a.txt = one", "é.js (3)"]],
  ["RAR 5 volume", rar5([A, { ...B, split: true }]), ["skipped", "a.txt = one", "é.js (3)"]],
  ["7z with a copied list", sevenZip(LIST, { coder: [1, 0] }), LISTED],
  ["7z with an LZMA2 list", sevenZip(LZMA2_LIST, { coder: LZMA2, size: 62 }), ["invoice.exe = ", "invoice.txt = "]],
  [
    "7z with stored LZMA2 chunks",
    sevenZip(joined([1, 0, 9], LIST.subarray(0, 10), [2, 0, LIST.length - 11], LIST.subarray(10), [0]), {
      coder: LZMA2,
      size: LIST.length,
    }),
    LISTED,
  ],
  ["ZIP", zip([A, { name: "docs/", content: "" }, { ...B, method: 0 }]), BOTH],
  ["ZIP64", zip([A, B], { zip64: true }), BOTH],
  ["ZIP behind other data", Buffer.concat([Buffer.alloc(99, 1), zip([A, B])]), BOTH],
  ["joined ZIPs", Buffer.concat([zip([B]), zip([A])]), BOTH],
  ["ZIP without its end", zip([A, B]).subarray(0, -30), BOTH],
  ["ZIP cut in its first header", zip([A]).subarray(0, 28), ["skipped"]],
  ["ZIP in CP437", zip([{ ...B, name: Buffer.from("\x82.js", "latin1") }]), ["é.js = two"]],
  ["ZipCrypto", zip([{ ...A, encrypted: true }]), ["a.txt (3) encrypted"]],
  ["ZIP with AES", zip([{ ...A, method: 99 }]), ["a.txt (3) encrypted"]],
  ["ZIP with another method", zip([{ ...A, method: 12 }]), ["a.txt (3)"]],
  ["ZIP with a file and a folder of one name", zip([{ ...A, name: "a " }, { ...B, name: "a/b" }]), [
    "a  = one",
    "a/b = two",
    "name_collision: a ",
  ]],
  ["gzip with a name", gzip("one", { name: "a.txt" }), ["a.txt = one"]],
  ["gzip without one", gzip("one"), ["report.csv = one"]],
  ["ustar", tar([{ name: "d/", content: "", type: "5" }, { ...A, prefix: "d" }]), ["d/a.txt = one"]],
  ["GNU tar", tar([{ name: "@", type: "L", content: "a.txt\0" }, { ...A, name: "cut" }, B]), BOTH],
  ["pax", tar([{ name: "@", type: "x", content: "14 path=a.txt\n" }, { ...A, name: "cut" }, B]), BOTH],
  ["Joliet", iso([A, B]), BOTH],
  ["ISO with a loop", iso([A], { joliet: false, loop: true }), ["skipped", "A.TXT = one"]],
  ["UDF", Buffer.from("\0".repeat(0x8000) + "\0BEA01".padEnd(2048, "\0") + "\0NSR02"), ["skipped"]],
  ["RAR 4", rar4([A, { ...B, encrypted: true }]), ["a.txt = one", "é.js (3) encrypted"]],
  ["RAR 4 in Unicode", rar4([{ ...B, name: Buffer.from("_.js\0\x04\x70\x16\x01"), unicode: true }]), ["Ж.js = two"]],
  ["RAR 5", rar5([A, { ...B, encrypted: true }]), ["a.txt = one", "é.js (3) encrypted"]],
  ["RAR 4 with hidden names", rar4([A], { encryptedList: true }), ["encrypted: report.csv.gz", "skipped"]],
  ["RAR 5 with hidden names", rar5([A], { encryptedList: true }), ["encrypted: report.csv.gz", "skipped"]],
  ["7z", PLAIN_7Z, ["empty.txt = ", "docs/résumé.js (13)", "note.txt (9)"]],
  ["7z with AES", LOCKED_7Z, ["empty.txt = ", "docs/résumé.js (13) encrypted", "note.txt (9) encrypted"]],
  ["7z with hidden names", HIDDEN_7Z, ["encrypted: report.csv.gz", "skipped"]],
];

for (const [name, bytes, expected] of CASES) {
  Deno.test(`archives: ${name}`, () => assert.deepEqual(inspect(bytes), expected));
}

for (
  const [codePage, bytes, name] of [
    ["Shift-JIS", "8e9197bf2f955c", "資料/表"],
    ["Shift-JIS", "8366815b835e", "データ"],
    ["GBK", "b7a2c6b1", "发票"],
    ["CP866", "91e7a5e2", "Счет"],
    ["KOI8-R", "c4cfc7cfd7cfd2", "договор"],
    ["CP437", "477294e165", "Größe"],
    ["CP437", "90636f6c65", "École"],
    ["CP437", "4490425554", "DÉBUT"],
    ["CP437", "6372828265", "créée"],
    ["CP437", "85206c697265", "à lire"],
  ]
) {
  Deno.test(`the ZIP name ${name} is read as ${codePage}`, () => {
    assert.deepEqual(inspect(zip([{ name: hex(bytes), content: "" }])), [`${name} = `]);
  });
}

Deno.test("stored ZIP members are charged each time they are read", () => {
  const [member] = archives.readZip(zip([{ name: "a", content: Buffer.alloc(1024 * 1024), method: 0 }]), new Budget());
  assert.equal(Array.from({ length: 40 }, member.read).filter(Boolean).length, 32);
});

Deno.test("damaged archives never fail detection, nor give a long list", () => {
  const random = seededRandom(5), below = (limit) => Math.floor(random() * limit);
  for (const [name, original] of CASES) {
    for (let round = 0; round < 60; round++) {
      const bytes = Buffer.from(original.subarray(0, round % 3 ? undefined : below(original.length)));
      for (let flips = 0; flips < 3; flips++) bytes[below(bytes.length)] = below(256);
      detectType(bytes);
      let lines = [];
      try {
        lines = inspect(bytes);
      } catch (error) {
        assert.ok(!(error instanceof TypeError), `${name}: ${error.stack}`);
      }
      assert.ok(lines.length < 50, name);
    }
  }
});
