import assert from "node:assert/strict";
import { Resolver } from "../../../workers/dns/resolver.ts";
import { ServerHealth } from "../../../workers/dns/servers.ts";
import { startDnsServer } from "../../support/dns_server.ts";

for (const [fault, timesAsked] of [["silence", 1], ["servfail", 2]]) {
  Deno.test(`a first server with ${fault} gets ${timesAsked} of two lookups`, async () => {
    await using first = await startDnsServer();
    await using second = await startDnsServer(new Map([["a.example", "one"], ["b.example", "two"]]));
    first.state.fault = fault;
    const servers = [first, second].map(({ port }) => ({ host: "127.0.0.1", port }));
    const resolver = new Resolver({ offline: false, servers, attemptMs: 500 });
    assert.deepEqual((await resolver.resolve({ name: "a.example", type: "TXT" })).records, [["one"]]);
    assert.deepEqual((await resolver.resolve({ name: "b.example", type: "TXT" })).records, [["two"]]);
    assert.equal(first.queries.length, timesAsked);
  });
}

Deno.test("a silent server gets its place back after five minutes, or when it answers", () => {
  const [a, b] = [1, 2].map((port) => ({ host: "127.0.0.1", port })), health = new ServerHealth();
  health.note(a, { isSilent: true });
  assert.deepEqual(health.order([a, b], Date.now() + 4 * 60_000), [b, a]);
  assert.deepEqual(health.order([a, b], Date.now() + 5 * 60_000), [a, b]);
  health.note(a, { isSilent: false });
  assert.deepEqual(health.order([a, b]), [a, b]);
});
