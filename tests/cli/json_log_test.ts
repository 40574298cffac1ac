import assert from "node:assert/strict";
import { createKey, runCommand, startServer } from "../support/process.ts";

Deno.test("EMLSCOPE_LOG=json prints a line for each call, and nothing that a caller made up", async () => {
  await using server = await startServer({ EMLSCOPE_LOG: "json" });
  const { key, prefix } = await createKey(server.env, ["--per-day", "1"]);
  const ids: (string | null)[] = [];
  async function call(path: string, { token = key, method = "GET" } = {}) {
    const response = await fetch(server.url + path, { method, headers: { "x-api-key": token } });
    await response.text();
    ids.push(response.headers.get("x-request-id"));
  }
  await call("/v1/me?private");
  await call("/v1/cve/private");
  await call("/v1/me", { token: key.slice(0, -1) + (key.endsWith("a") ? "b" : "a") });
  await call("/private", { method: "PRIVATE" });
  await runCommand(["keys", "revoke", prefix], server.env);
  await call("/v1/me");

  const { stdout } = await server.stop();
  const lines = stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(lines.map(({ method, route, status, key_prefix }) => [method, route, status, key_prefix]), [
    ["GET", "/v1/me", 200, prefix],
    ["GET", "/v1/cve/{id}", 429, prefix],
    ["GET", "/v1/me", 401, null],
    ["OTHER", null, 404, null],
    ["GET", "/v1/me", 401, prefix],
  ]);
  assert.deepEqual(lines.map((line) => line.request_id), ids);
  assert.ok(lines.every(({ time, duration_ms }) => Date.parse(time) > 0 && duration_ms >= 0));
  assert.doesNotMatch(stdout, /private/i);
});

Deno.test("a bad EMLSCOPE_LOG stops the start", async () => {
  const { code, stderr } = await runCommand(["serve"], { EMLSCOPE_LOG: "xml" });
  assert.deepEqual([code, stderr], [1, "error: EMLSCOPE_LOG is invalid. Expected json or off.\n"]);
});
