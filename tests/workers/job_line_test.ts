import assert from "node:assert/strict";
import * as fc from "fast-check";
import { JobLine, openLine } from "../../workers/job_line.ts";

Deno.test("each job in line is either taken or recalled, and taken ones keep their order and bytes", () => {
  const steps = fc.array(fc.constantFrom("add", "add", "take", "recall", "shift"), { maxLength: 40 });
  fc.assert(
    fc.property(steps, (steps) => {
      const { end, take } = openLine(), line = new JobLine(end);
      const untaken = [], taken = [], idOf = (job) => job?.message.bytes[0];
      for (const [id, step] of steps.entries()) {
        if (step === "add") {
          line.add({ message: { bytes: Uint8Array.of(id), options: {}, deadlineMs: 1 } });
          untaken.push(id);
        } else if (step === "take") {
          assert.equal(take()?.bytes[0], untaken[0]);
          taken.push(...untaken.splice(0, 1));
        } else if (step === "recall") assert.deepEqual(line.recall().map(idOf), untaken.splice(0));
        else assert.equal(idOf(line.shiftTaken()), taken.shift());
      }
      assert.deepEqual(line.close().map(idOf), [...taken, ...untaken]);
      assert.equal(take(), undefined);
    }),
    { seed: 1 },
  );
});
