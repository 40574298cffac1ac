import assert from "node:assert/strict";
import { splitMail } from "../../cli/mailbox.ts";

Deno.test("an mbox is split and unescaped, and an oversized message is skipped", async () => {
  const from = "From a@corp.example Mon Jan  1 10:00:00 2024\n";
  const pieces = [from, ">From a\nFrom here on\n", from, "x".repeat(11 * 2 ** 20), "\nFr", from.slice(2), "end"];
  const chunks = ReadableStream.from(pieces.map((piece) => new TextEncoder().encode(piece)));
  const found = await Array.fromAsync(
    splitMail(chunks, "box"),
    (mail) => [mail.name, "bytes" in mail ? new TextDecoder().decode(mail.bytes) : null],
  );
  assert.deepEqual(found, [["box#1", "From a\nFrom here on\n"], ["box#2", null], ["box#3", "end"]]);
});
