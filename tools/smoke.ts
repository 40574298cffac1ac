/** `deno task smoke COMMAND…` checks an installed emlscope from outside: a key, a QR code, an intent, a CVE search, the console. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT_FOLDER, SHARED_MODULES, VENDOR_FILES } from "../assets.ts";
import { nvdItem } from "../tests/support/feed_server.ts";
import { createKey, runCommand, startServer, tempDatabase, useCommand } from "../tests/support/process.ts";

if (!Deno.args.length) {
  console.error("Usage: deno task smoke COMMAND [ARGUMENT…]");
  Deno.exit(2);
}
useCommand(Deno.args);

await using database = await tempDatabase();
const { key } = await createKey(database.env);
const feed = join(database.folder, "feed.jsonl");
await Deno.writeTextFile(feed, JSON.stringify(nvdItem("CVE-2026-1001").cve));
const imported = await runCommand(["cve", "import", feed], database.env);
assert.equal(imported.code, 0, imported.stderr);

await using server = await startServer({ ...database.env, EMLSCOPE_HOST: "127.0.0.1" });
async function call(path: string, body?: Uint8Array<ArrayBuffer>): Promise<Response> {
  const headers = { authorization: `Bearer ${key}`, "content-type": "message/rfc822" };
  const response = await fetch(server.url + path, { method: body ? "POST" : "GET", headers, body });
  assert.equal(response.status, 200, path);
  return response;
}

const message = await Deno.readFile(join(ROOT_FOLDER, "fixtures/qr_code.eml"));
const { links, authentication } = await (await call("/v1/eml/analyze?verify=true", message)).json();
assert.deepEqual([links[0]?.url, links[0]?.found_in], ["https://portal.elsewhere.example/enrol", "code.png"]);
const request = new TextEncoder().encode(
  "Subject: Our bank details have changed, please pay into the new account\r\n\r\n",
);
assert.equal((await (await call("/v1/eml/analyze", request)).json()).intents[0]?.intent, "payment_change");
assert.equal(authentication.verified.dmarc.result, "temperror");
assert.equal((await (await call("/v1/cve/search?q=CVE-2026-10")).json()).data[0].id, "CVE-2026-1001");
assert.ok((await (await call("/v1/signals")).json()).data.length > 0);
const script = /<script[^>]* src="([^"]+)"/.exec(await (await call("/")).text())![1];
assert.match(await (await call(new URL(script, server.url).pathname)).text(), /import/);
for (const path of [...SHARED_MODULES, ...VENDOR_FILES.map(({ path }) => path)]) {
  assert.match(await (await call(`/${path}`)).text(), /^export /m, path);
}

const { code, stdout, stderr } = await server.stop();
assert.doesNotMatch(stdout + stderr, /[0-9a-f]{64}/, "a secret was printed");
assert.equal(stderr, "");
// Windows has no signal to ask for a clean stop.
if (Deno.build.os !== "windows") assert.equal(code, 0);
console.log(`Smoke test passed: ${Deno.args.join(" ")}`);
