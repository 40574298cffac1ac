import assert from "node:assert/strict";
import { CallLines, MAX_WAITING_CHARACTERS } from "../../logging/call_lines.ts";

const CALL = { at: new Date(0), id: "a", route: null, method: "GET", status: 404, durationMs: 1, keyPrefix: null };

function linesInto(beforeWrite: () => Promise<void>) {
  const seen = { text: "", warnings: [] as string[] };
  const lines = new CallLines({
    async write(bytes) {
      await beforeWrite();
      const part = bytes.subarray(0, 100);
      seen.text += new TextDecoder().decode(part);
      return part.length;
    },
  }, { warn: (message) => seen.warnings.push(message) });
  return { lines, seen };
}

Deno.test("a slow reader loses the lines past the limit, and they are counted", async () => {
  const reading = Promise.withResolvers<void>();
  const { lines, seen } = linesInto(() => reading.promise);
  for (let at = 0; at < 20_000; at++) lines.record(CALL);
  reading.resolve();
  await lines.flush();
  assert.ok(seen.text.length < MAX_WAITING_CHARACTERS + 200);
  const lost = 20_000 - seen.text.trimEnd().split("\n").length;
  assert.deepEqual(seen.warnings, [`Standard output fell behind. Calls left out of its log: ${lost}`]);
});

Deno.test("a failing output is reported once, and no line is torn", async () => {
  let writes = 0;
  const { lines, seen } = linesInto(() =>
    [2, 3].includes(++writes) ? Promise.reject(new Error("no room")) : Promise.resolve()
  );
  for (const id of ["a", "b", "c"]) {
    lines.record({ ...CALL, id });
    await lines.flush();
  }
  assert.deepEqual(seen.text.trimEnd().split("\n").map((line) => JSON.parse(line).request_id), ["a", "b", "c"]);
  assert.deepEqual(seen.warnings, ["Cannot log calls to standard output: Error: no room"]);
});
