import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { VERSION } from "../../version.ts";
import { analyse, TABLES } from "../support/analyse.ts";

Deno.test("engine names the release and the model, and no list or policy when there is none", () => {
  const model = createHash("sha256").update(new Uint8Array(TABLES.model)).digest("hex").slice(0, 16);
  assert.deepEqual(analyse({}).engine, {
    version: VERSION,
    model,
    lists: { established: null, blocked: [] },
    policy: null,
  });
});

Deno.test("engine.policy follows the organisation's settings, but not their order", () => {
  const digestOf = (protectedDomains, trustedReceivers = []) =>
    analyse({}, { organisation: { protectedDomains, trustedReceivers } }).engine.policy;
  assert.equal(digestOf(["a.example", "b.example"]), digestOf(["b.example", "a.example"]));
  assert.equal(new Set([digestOf(["a.example"]), digestOf(["b.example"]), digestOf([], ["a.example"]), null]).size, 4);
});
