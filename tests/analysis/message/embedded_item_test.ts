import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import CFB from "cfb";
import { readCompoundFile } from "../../../analysis/bytes/mod.ts";
import { saveItem } from "../../../analysis/message/outlook/embedded_item.ts";

const CLASS = "00020D0B-0102-0304-C000-000000000046";
const save = (item) => saveItem(item, (open) => open());

/** A storage from `{ name: text or storage }`. */
function storage(entries) {
  const made = { name: "", clsid: CLASS, storages: new Map(), streams: new Map() };
  for (const [name, value] of Object.entries(entries)) {
    if (typeof value === "string") made.streams.set(name, () => new TextEncoder().encode(value));
    else made.storages.set(name, value);
  }
  return made;
}

function contentOf({ clsid, storages, streams }) {
  return [
    clsid,
    new Map(streams.entries().map(([name, open]) => [name, Buffer.from(open()).toString()])),
    new Map(storages.entries().map(([name, inner]) => [name, contentOf(inner)])),
  ];
}

const ITEM = storage({
  empty: "",
  small: "s".repeat(4095),
  large: "l".repeat(4096),
  "a/b": "a slash",
  "": "no name",
  hollow: storage({}),
  folder: storage({ note: "inside", deeper: storage({ note: "further" }) }),
});

Deno.test("a saved item reads back with its names, classes and bytes, and nothing else", () => {
  assert.deepEqual(contentOf(readCompoundFile(save(ITEM))), contentOf(ITEM));
  assert.equal(Buffer.from(CFB.find(CFB.parse(save(ITEM)), "/folder/deeper/note").content).toString(), "further");
});

Deno.test("a saved item holds no time, so its digests never change", () => {
  assert.deepEqual(CFB.parse(save(ITEM)).FileIndex.filter(({ ct, mt }) => ct || mt), []);
  assert.deepEqual(save(readCompoundFile(save(ITEM))), save(ITEM));
});

Deno.test("a very wide and very deep item is saved whole", () => {
  const COUNT = 10_000;
  let chain = storage({ note: "bottom" });
  for (let level = 0; level < COUNT; level++) chain = storage({ chain });
  for (let index = 0; index < COUNT; index++) chain.storages.set(`${index}`, storage({}));
  let read = readCompoundFile(save(chain));
  assert.equal(read.storages.size, COUNT + 1);
  for (let level = 0; level < COUNT; level++) read = read.storages.get("chain");
  assert.equal(Buffer.from(read.streams.get("note")()).toString(), "bottom");
});
