import assert from "node:assert/strict";
import { join } from "node:path";
import { MODEL_FILE, readModelFile } from "../../workers/model_file.ts";

const whole = Deno.readFileSync(MODEL_FILE);

for (
  const [name, bytes, message] of [
    ["missing", null, /intents\.bin is missing\. Restore it/],
    ["empty", new Uint8Array(), /is damaged/],
    ["cut", whole.subarray(0, -2), /is damaged/],
    ["altered", whole.with(700_000, whole[700_000] ^ 1), /is damaged/],
  ]
) {
  Deno.test(`a weights file that is ${name} is refused by name`, () => {
    const folder = Deno.makeTempDirSync(), path = join(folder, "intents.bin");
    try {
      if (bytes) Deno.writeFileSync(path, bytes);
      assert.throws(() => readModelFile(path), message);
    } finally {
      Deno.removeSync(folder, { recursive: true });
    }
  });
}

Deno.test("the weights take at most 4 MB", () => assert.ok(readModelFile().byteLength <= 4_000_000));
