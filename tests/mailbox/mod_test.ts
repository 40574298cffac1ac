import assert from "node:assert/strict";
import { splitMail } from "../../mailbox/mod.js";
import { renderLine } from "../../cli/terminal.ts";

const FROM = "From a@b.example Tue Oct  6 09:00:00 2026\n";

async function split(text, chunkSize) {
  const bytes = new TextEncoder().encode(text);
  const chunks = Array.from(
    { length: Math.ceil(bytes.length / chunkSize) },
    (_, i) => bytes.slice(i * chunkSize, (i + 1) * chunkSize),
  );
  const found = await Array.fromAsync(splitMail(ReadableStream.from(chunks), { name: "box", maxBytes: 1e6 }));
  return found.map(({ name, bytes }) => [name, new TextDecoder().decode(bytes)]);
}

for (const size of [1, 7, 1500, 1e6]) {
  Deno.test(`an mbox splits alike in chunks of ${size} bytes`, async () => {
    const long = `${"x".repeat(1500 - FROM.length)}${FROM}`;
    assert.deepEqual(await split(`${FROM}${long}A: é\n\n>From me\nFrom prose\n${FROM}B: 2`, size), [
      ["box#1", `${long}A: é\n\nFrom me\nFrom prose\n`],
      ["box#2", "B: 2"],
    ]);
    assert.deepEqual(await split(`A: 1\n\n>From me\n${FROM}`, size), [["box", `A: 1\n\n>From me\n${FROM}`]]);
  });
}

for (
  const [line, count] of [
    ["From Monday the desk opens at 9:30 each day.", 1],
    ["From Monday 6 October 2026 09:30", 1],
    ["From next Tue Oct 6 09:30 2026 we are closed", 1],
    ["From 09:00 to 17:30", 1],
    ["From - Tue Oct 06 09:00:00 2026\r", 2],
    ["From - mar. oct. 06 09:00:00 2026", 2],
    ["From 17@xxx Tue Oct 06 09:00:00 +0000 2026", 2],
    ["From MAILER-DAEMON  Tue Oct  6 09:00 MET DST 2026", 2],
    ["From a at b.example  Tue Oct  6 09:00:00 2026 -0700", 2],
    ['From "a b"@c.example Tue, 6 Oct 2026 09:00:00 +0200 (CEST)', 2],
    ["From a@b.example 2026-10-06T09:00:00Z", 2],
  ]
) {
  Deno.test(`${JSON.stringify(line)} is ${count === 1 ? "prose" : "a separator"}`, async () => {
    assert.equal((await split(`${FROM}A: 1\n\nHello\n\n${line}\nB: 2\n`, 1e6)).length, count);
  });
}

Deno.test("a coloured line holds no escape sequence but its own", () => {
  const line = { text: "a\x1b[2J\u202eb", tone: "red" };
  assert.equal(renderLine(line, { hasColour: true }), "\x1b[31ma\\u001b[2J\\u202eb\x1b[0m");
  assert.equal(renderLine(line, { hasColour: false }), "a\\u001b[2J\\u202eb");
});
