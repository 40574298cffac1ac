import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { constants, deflateRawSync } from "node:zlib";
import { inflate } from "../../../analysis/attachments/inflate.ts";
import { UNPACKED_BYTES } from "../../../analysis/attachments/limits.ts";
import { Budget } from "../../../analysis/common/budget.ts";

const MIB = 1024 * 1024, TABLE = Array.from({ length: 4000 }, (_, i) => i).join();
const unfinished = (content, level) => deflateRawSync(content, { level, finishFlush: constants.Z_SYNC_FLUSH });
const spent = (budget) => UNPACKED_BYTES.amount - budget.left(UNPACKED_BYTES);

for (const [name, size, level] of [["stored", 20_000, 0], ["dense", 3 * MIB, 9]]) {
  Deno.test(`a damaged ${name} stream is charged about what it unpacked`, () => {
    const budget = new Budget(), packed = Buffer.concat([unfinished(Buffer.alloc(size), level), Buffer.from([7])]);
    assert.throws(() => inflate(packed, { format: "raw", budget }), /invalid block type/);
    assert.ok(spent(budget) >= 0.9 * size && spent(budget) <= 2 * size, `${spent(budget)}`);
  });
}

Deno.test("a stream that unpacks to nothing is charged its length", () => {
  const budget = new Budget();
  assert.equal(inflate(Buffer.alloc(5000, Buffer.from([0, 0, 0, 255, 255])), { format: "raw", budget }).length, 0);
  assert.equal(spent(budget), 5000);
});

for (
  const [name, pack, excessive] of [
    ["a bomb", () => deflateRawSync(Buffer.alloc(17 * MIB)), true],
    ["a bomb of a gigabyte", () => Buffer.concat(Array(1024).fill(unfinished(Buffer.alloc(MIB), 9))), true],
    ["a large table", () => deflateRawSync(Buffer.alloc(17 * MIB, TABLE)), false],
  ]
) {
  Deno.test(`${name} is refused, and ${excessive ? "scores" : "does not score"}`, () => {
    const refusals = [], budget = new Budget((omission) => refusals.push(omission.excessive));
    assert.equal(inflate(pack(), { format: "raw", budget }), null);
    assert.deepEqual([refusals, spent(budget)], [[excessive], 16 * MIB]);
  });
}
