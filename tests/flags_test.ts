import assert from "node:assert/strict";
import manifest from "../deno.json" with { type: "json" };

Deno.test("the server and the container start V8 as the command does", () => {
  const flagsIn = (text) => /--v8-flags=\S+/.exec(text)[0];
  const dockerfile = Deno.readTextFileSync(new URL("../Dockerfile", import.meta.url));
  for (const text of [manifest.tasks.start, dockerfile]) assert.equal(flagsIn(text), flagsIn(manifest.tasks.cli));
});
