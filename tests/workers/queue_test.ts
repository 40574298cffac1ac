import assert from "node:assert/strict";
import { FairQueue } from "../../workers/queue.ts";

const MB = 1024 * 1024;

function flooded(job) {
  const queue = new FairQueue({ jobs: 20, bytes: 100 * MB });
  let accepted = 0;
  while (queue.push({ ...job })) accepted++;
  return { queue, accepted };
}

Deno.test("one caller's flood leaves room and the next turn to another", () => {
  const { queue, accepted } = flooded({ caller: "a", size: 1 });
  assert.equal(accepted, 10);
  assert.equal(queue.push({ caller: "b", size: 1 }), true);
  assert.deepEqual([queue.shift(), queue.shift(), queue.shift()].map(({ caller }) => caller), ["a", "b", "a"]);
});

Deno.test("a small message passes its caller's large ones", () => {
  const { queue, accepted } = flooded({ caller: "a", size: 10 * MB });
  assert.equal(accepted, 5);
  assert.equal(queue.push({ caller: "a", size: 1 }), true);
  assert.deepEqual([queue.shift().size, queue.shift().size], [1, 10 * MB]);
});

Deno.test("a flood of small messages does not starve a large one", () => {
  const queue = new FairQueue({ jobs: 1000, bytes: 100 * MB });
  queue.push({ caller: "a", size: MB });
  for (let i = 0; i < 100; i++) queue.push({ caller: "b", size: 1 });
  assert.equal(Array.from({ length: 101 }, () => queue.shift().caller).indexOf("a"), 64);
});

Deno.test("room comes back as jobs leave", () => {
  const { queue } = flooded({ caller: "a", size: 10 * MB });
  queue.shift();
  assert.equal(queue.push({ caller: "a", size: 10 * MB }), true);
});

Deno.test("jobs that are put back keep their order, and a job that is not accepted its turn", () => {
  const queue = new FairQueue({ jobs: 20, bytes: 100 * MB });
  for (const name of ["a1", "a2", "a3", "b1"]) queue.push({ caller: name[0], size: 1, name });
  assert.equal(queue.shift(() => false), undefined);
  queue.putBack([queue.shift(), queue.shift(), queue.shift()]);
  assert.deepEqual(Array.from({ length: queue.length }, () => queue.shift().name), ["a1", "b1", "a2", "a3"]);
});
