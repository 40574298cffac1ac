import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

const IS_CHILD = "EMLSCOPE_TEST_IN_CHILD";

/**
 * A test that makes Deno itself print an error, as a worker's crash does. No handler can prevent that, so the test runs
 * in a process of its own, whose output must match `prints` and is shown only on failure. `module` is the test's file.
 */
export function noisyTest(name, { module, prints }, test) {
  Deno.test(
    name,
    Deno.env.has(IS_CHILD) ? test : async () => {
      const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
        args: ["test", "-q", "-P=test", "--no-check", "--filter", name, fileURLToPath(module)],
        env: { [IS_CHILD]: "1", NO_COLOR: "1" },
      }).output();
      const output = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("\n");
      assert.ok(success, output);
      assert.match(output, prints);
    },
  );
}
