import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Budget } from "../../../analysis/common/budget.ts";
import { detectType } from "../../../analysis/attachments/detect.ts";
import * as archives from "../../../analysis/attachments/inspectors/archives/mod.ts";
import { gzip, iso, rar4, rar5, tar, zip } from "../../support/files/archives.ts";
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
const CASES = [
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
  ["ISO with a loop", iso([A], { joliet: false, loop: true }), ["A.TXT = one", "skipped"]],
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
