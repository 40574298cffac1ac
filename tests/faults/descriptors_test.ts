import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { withDeadline } from "../../storage/mod.ts";
import { MAIL } from "../support/app.ts";
import { createKey, FROM_SOURCE, runCommand, startServer, tempDatabase, useCommand } from "../support/process.ts";

const DESCRIPTORS = 128;
const LIMITED = ["sh", "-c", `ulimit -n ${DESCRIPTORS} && exec "$@"`, "sh"];
const ignore = Deno.build.os === "windows";

/** Opens connections that send nothing, or half a request, until the server has no descriptor left. */
async function stall(port) {
  const connections = [];
  try {
    while (connections.length < DESCRIPTORS) {
      connections.push(await Deno.connect({ hostname: "127.0.0.1", port }));
      if (connections.length % 2) await connections.at(-1).write(new TextEncoder().encode("GET /v1 HT"));
    }
  } catch (error) {
    if (!/^(ConnectionRefused|ConnectionReset|NotConnected|BrokenPipe)$/.test(error.name)) throw error;
  }
  return { first: connections[0], [Symbol.dispose]: () => connections.forEach((connection) => connection.close()) };
}

async function subjectFrom(url, key) {
  const headers = { "x-api-key": key, "content-type": "message/rfc822" };
  for (let tries = 0; tries < 200; tries++) {
    const response = await fetch(`${url}/v1/eml/analyze`, { method: "POST", headers, body: MAIL }).catch(() => null);
    if (response) return (await response.json()).message.subject;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

Deno.test("a server out of descriptors closes the stalled connections and answers again", { ignore }, async () => {
  await using temp = await tempDatabase();
  useCommand();
  const { key } = await createKey(temp.env);
  useCommand([...LIMITED, ...FROM_SOURCE]);
  await using server = await startServer(temp.env);
  for (let round = 0; round < 4; round++) {
    using stalled = await stall(Number(new URL(server.url).port));
    assert.equal(await withDeadline(stalled.first.read(new Uint8Array(1)).catch(() => null), 60_000), null);
    assert.equal(await subjectFrom(server.url, key), "Lunch");
  }
  const { code, stderr } = await server.stop();
  assert.equal(code, 0);
  assert.match(stderr, /Too many open files.*listening again/);
});

Deno.test("a worker is replaced only once there are descriptors for it", { ignore }, async () => {
  useCommand([...LIMITED, ...FROM_SOURCE.slice(0, -1), fileURLToPath(import.meta.resolve("./starved_pool.ts"))]);
  const { code, stdout } = await runCommand([]);
  assert.deepEqual([code, stdout], [0, "failed,analysed 1 true\n"]);
});
