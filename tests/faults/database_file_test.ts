import assert from "node:assert/strict";
import {
  createKey,
  FROM_SOURCE,
  runCommand,
  type Server,
  startServer,
  tempDatabase,
  useCommand,
} from "../support/process.ts";

const HAS_PRLIMIT = await new Deno.Command("sh", { args: ["-c", "command -v prlimit"] }).output()
  .then(({ success }) => success).catch(() => false);

async function call({ url }: Server, { path = "/v1/me", key = "" }): Promise<string> {
  const response = await fetch(url + path, { headers: { "x-api-key": key } });
  return `${response.status} ${(await response.json()).error?.details?.part ?? ""}`.trim();
}

async function limitFileSize({ pid }: Server, bytes: number | "unlimited"): Promise<void> {
  const { success } = await new Deno.Command("prlimit", { args: [`--pid=${pid}`, `--fsize=${bytes}:`] }).output();
  assert.ok(success);
}

/** In place, as a failing disk would. */
async function overwrite(path: string): Promise<void> {
  await Deno.writeFile(path, new Uint8Array((await Deno.stat(path)).size).fill(0x41), { create: false });
}

Deno.test(`a full database is named, summed up and recovered from${HAS_PRLIMIT ? "" : " (needs prlimit)"}`, {
  ignore: !HAS_PRLIMIT,
}, async () => {
  await using database = await tempDatabase();
  const { key } = await createKey(database.env, ["--per-minute", "1000"]);
  // With the signal ignored, a write past the limit fails instead of ending the process.
  useCommand(["sh", "-c", `trap '' XFSZ; exec "$@"`, "sh", ...FROM_SOURCE]);
  await using server = await startServer(database.env).finally(() => useCommand());
  assert.equal(await call(server, { key }), "200");

  // Room for a few small commits, which must not pass for health.
  await limitFileSize(server, (await Deno.stat(`${database.env.EMLSCOPE_KV}-wal`)).size + 28 * 1024);
  assert.equal(await call(server, { path: "/readyz" }), "503 database_write");
  let failed = 0;
  for (let at = 0; at < 30; at++) if (await call(server, { key }) === "500") failed++;
  assert.ok(failed > 20, `${failed} failed`);
  assert.equal(await call(server, { path: "/healthz" }), "200");

  await limitFileSize(server, "unlimited");
  assert.equal(await call(server, { key }), "200");
  const { stderr } = await server.stop();
  assert.match(stderr, /^The readiness check database_write failed: the database's disk is full/m);
  assert.match(stderr, /^req_\w+ failed: the database's disk is full/m);
  const counts = [...stderr.matchAll(/^req_\w+ failed(?: \(the last of (\d+) more like it\))?:/gm)];
  assert.ok(counts.length < failed / 2, stderr);
  assert.equal(counts.reduce((sum, [, count = 1]) => sum + Number(count), 0), failed);
  assert.ok(!stderr.includes(key));
});

Deno.test("a damaged database stops the start", async () => {
  await using database = await tempDatabase();
  await Deno.writeTextFile(database.env.EMLSCOPE_KV, "A".repeat(8192));
  const { code, stderr } = await runCommand(["serve"], database.env);
  assert.equal(code, 1);
  assert.match(stderr, /EMLSCOPE_KV\): the database is damaged/);
});

Deno.test("a database that is damaged while serving fails /readyz, and the log says so", async () => {
  await using server = await startServer();
  // The write of another process also makes the server drop the pages that it holds in memory.
  const { key } = await createKey(server.env);
  for (const suffix of ["", "-wal"]) await overwrite(server.env.EMLSCOPE_KV + suffix);
  assert.equal(await call(server, { key }), "500");
  assert.equal(await call(server, { path: "/readyz" }), "503 database_read");
  assert.equal(await call(server, { path: "/healthz" }), "200");
  assert.match((await server.stop()).stderr, /^req_\w+ failed: the database is damaged$/m);
});
