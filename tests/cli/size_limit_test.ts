import assert from "node:assert/strict";
import { MAIL } from "../support/app.ts";
import { createKey, startServer, tempDatabase } from "../support/process.ts";

const MIB = 1024 * 1024;

Deno.test("EMLSCOPE_MAX_FILE_MB raises the limit, the envelope and the room, and every text follows", async () => {
  await using temp = await tempDatabase();
  const { key } = await createKey(temp.env);
  await using server = await startServer({ ...temp.env, EMLSCOPE_MAX_FILE_MB: "13" });
  // As JSON with its copies, this is over a key's room at the default limit.
  async function send(size) {
    const file = new TextEncoder().encode(
      `Content-Type: application/octet-stream\r\n${MAIL}`.padEnd(size, "a line\r\n"),
    );
    const response = await fetch(`${server.url}/v1/eml/analyze`, {
      method: "POST",
      headers: { "x-api-key": key, "content-type": "application/json", "accept-language": "fr" },
      body: JSON.stringify({ eml_base64: file.toBase64() }),
    });
    return response.json();
  }

  assert.equal((await send(13 * MIB)).file.size, 13 * MIB);
  const { error } = await send(13 * MIB + 1);
  assert.deepEqual(error.details, { max_bytes: 13 * MIB });
  assert.match(error.message, /13 Mio.* 19,5 Mio/);
  for (const url of [`${server.url}/v1/openapi.json`, error.doc_url]) {
    assert.match(await (await fetch(url)).text(), /may be 13 MiB, and the JSON or form around it 19\.5 MiB/);
  }
});
