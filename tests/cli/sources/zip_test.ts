import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync, writeFileSync } from "node:fs";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { zipSync } from "fflate";
import { readMailStream } from "../../../cli/sources/file.ts";
import { tempDatabase } from "../../support/process.ts";
import { describe, found, note, SEPARATOR } from "./found.ts";

function zip(members, options = {}) {
  return Buffer.from(zipSync(Object.fromEntries(members.map(([name, text]) => [name, Buffer.from(text)])), options));
}

async function read(bytes, options = {}) {
  await using temp = await tempDatabase();
  writeFileSync(`${temp.folder}/export`, bytes);
  const all = await found([`${temp.folder}/export`], { prefix: `${temp.folder}/`, ...options });
  assert.deepEqual(readdirSync(temp.folder), ["export"]);
  return all;
}

Deno.test("a ZIP gives its messages, mboxes and Maildirs under their names, and no litter", async () => {
  const progress = [];
  const members = [
    ["dir/", ""],
    ["dir/é.eml", note("a")],
    ["../up.eml", note("b")],
    ["box", SEPARATOR + note("c") + SEPARATOR + note("d")],
    ["M/cur/1767000000.M1P2.host:2,S", SEPARATOR + note("e", SEPARATOR)],
    ["M/tmp/1767000000.M2P2.host", note("unfinished")],
    ...["__MACOSX/dir/._é.eml", "dir/.DS_Store", "M/dovecot-uidlist"].map((name) => [name, "x"]),
  ];
  assert.deepEqual(await read(zip(members), { onProgress: (part) => progress.push(part) }), [
    "export/dir/é.eml: a",
    "export/../up.eml: b",
    "export/box#1: c",
    "export/box#2: d",
    "export/M/cur/1767000000.M1P2.host:2,S: e",
  ]);
  assert.deepEqual(progress, progress.toSorted((a, b) => a - b));
  assert.ok(progress.some((part) => part > 0 && part < 1) && progress.at(-1) === 1);
});

const FIELDS = { packedSize: 20, size: 24, checksum: 16 };
const declaring = (field, value) => (bytes) => bytes.writeUInt32LE(value, bytes.indexOf("PK\x01\x02") + FIELDS[field]);

for (
  const [kind, content, expected, spoil] of [
    ["a nested ZIP", zip([["a.eml", note("a")]]), /ZIP inside a ZIP/],
    ["an empty member", "", /is empty/],
    ["an oversized member", note("a", "word ".repeat(500_000)), /over the limit of 1 MB/],
    ["a member that declares a bomb's size", note("a"), /over 500 times its size/, declaring("size", 2 ** 30)],
    ["a member larger than it declares", note("a", "word ".repeat(999)), /cannot be unpacked/, declaring("size", 9)],
    ["a member larger than its ZIP", note("a"), /shares its bytes/, declaring("packedSize", 2 ** 20)],
    ["a wrong checksum", note("a"), /cannot be unpacked/, declaring("checksum", 1)],
    ["damaged data", note("a"), /cannot be unpacked/, (bytes) => bytes.fill(255, 33, 45)],
    ["a damaged header", note("a"), /cannot be unpacked/, (bytes) => bytes.fill(255, 26, 30)],
  ]
) {
  Deno.test(`${kind} is named, and the rest go on`, async () => {
    const bytes = zip([["bad", content], ["good", note("b")]]);
    spoil?.(bytes);
    const [first, ...rest] = await read(bytes);
    assert.match(first, /^export\/bad! /);
    assert.match(first, expected);
    assert.deepEqual(rest, ["export/good: b"]);
  });
}

Deno.test("ZIP64 is read, and an encrypted member is named", async () => {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { zip64: true, useWebWorkers: false });
  await writer.add("locked", new Uint8ArrayReader(new TextEncoder().encode(note("a"))), { password: "infected" });
  await writer.add("open", new Uint8ArrayReader(new TextEncoder().encode(note("b"))));
  assert.deepEqual(await read(await writer.close()), [
    "export/locked! The member is encrypted. Unpack it with its password first.",
    "export/open: b",
  ]);
});

Deno.test("a cut ZIP is named", async () => {
  assert.match((await read(zip([["a", note("a")]]).subarray(0, 60))).join(), /^export! The ZIP is damaged or cut/);
});

Deno.test("a ZIP is read from a pipe, however it is chunked", async () => {
  const chunks = ReadableStream.from([...zip([["a.eml", note("a")]])].map((byte) => Uint8Array.of(byte)));
  const all = readMailStream(chunks, { name: "stdin", maxBytes: 1e6, onProgress() {} });
  assert.deepEqual(await Array.fromAsync(all, (mail) => describe(mail)), ["stdin/a.eml: a"]);
});
