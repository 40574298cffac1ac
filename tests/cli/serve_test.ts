import assert from "node:assert/strict";
import { join } from "node:path";
import { createKey, runCommand, startServer, tempDatabase } from "../support/process.ts";
import { selfSignedCertificate } from "./certificate.ts";

const hasCurl = await new Deno.Command("sh", { args: ["-c", "command -v curl"] }).output().then((r) => r.success);

async function callMe(url: string, key: string) {
  const response = await fetch(`${url}/v1/me`, { headers: { authorization: `Bearer ${key}` } });
  const { error } = await response.json();
  return { outcome: error?.code ?? "ok", minute: response.headers.get("x-ratelimit-reset") };
}

Deno.test("two servers on one file share exact limits and a revocation", async () => {
  await using temp = await tempDatabase();
  const starts = [startServer(temp.env), startServer(temp.env)];
  await using first = await starts[0];
  await using second = await starts[1];
  const servers = [first, second];
  assert.equal(servers.filter(({ banner }) => banner.includes("first API key")).length, 1);

  let issued, calls;
  // A burst that straddles two minutes rightly gets more, so it is repeated with a new key.
  do {
    const { key } = issued = await createKey(temp.env, ["--per-minute", "60"]);
    calls = await Promise.all(Array.from({ length: 200 }, (_, i) => callMe(servers[i % 2].url, key)));
  } while (new Set(calls.map(({ minute }) => minute).filter(Boolean)).size > 1);
  const outcomes = calls.map(({ outcome }) => outcome).sort();
  assert.deepEqual(outcomes, [...Array(60).fill("ok"), ...Array(140).fill("rate_limited")]);

  await runCommand(["keys", "revoke", issued.prefix], temp.env);
  for (const { url } of servers) assert.equal((await callMe(url, issued.key)).outcome, "revoked_api_key");
});

Deno.test("the first key goes to a private file, once, with a curl line that works", async (t) => {
  await using temp = await tempDatabase();
  const env = { EMLSCOPE_KV: join(temp.folder, "ann's $data", "kv.sqlite3") };
  await using server = await startServer(env);
  const path = `${env.EMLSCOPE_KV}.first-key`;
  const key = (await Deno.readTextFile(path)).trim();
  assert.equal((await Deno.stat(path)).mode! & 0o777, 0o600);
  await t.step({
    name: "curl analyses the example",
    ignore: !hasCurl,
    async fn() {
      const line = /^ +(curl .*)$/m.exec(server.banner)![1];
      const { stdout } = await new Deno.Command("sh", { args: ["-c", line], env: { no_proxy: "*" } }).output();
      assert.equal(JSON.parse(new TextDecoder().decode(stdout)).object, "eml.analysis");
    },
  });
  const { stdout, stderr } = await server.stop();
  assert(!(stdout + stderr).includes(key));

  await using restarted = await startServer(env);
  assert.doesNotMatch(restarted.banner, /first API key/);
  assert.equal((await callMe(restarted.url, key)).outcome, "ok");
});

Deno.test("a port in use stops the start, and does not use up the first key", async () => {
  await using temp = await tempDatabase();
  using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { code, stderr } = await runCommand(["serve"], { ...temp.env, PORT: String(taken.addr.port) });
  assert.equal(code, 1);
  assert.match(stderr, /in use\. Set PORT/);
  assert.equal((await runCommand(["keys", "list", "--json"], temp.env)).stdout, "[]\n");
});

Deno.test("a certificate turns on HTTPS", async () => {
  await using temp = await tempDatabase();
  const { cert, key } = await selfSignedCertificate();
  const env = { EMLSCOPE_TLS_CERT: join(temp.folder, "cert.pem"), EMLSCOPE_TLS_KEY: join(temp.folder, "key.pem") };
  await Deno.writeTextFile(env.EMLSCOPE_TLS_CERT, cert);
  await Deno.writeTextFile(env.EMLSCOPE_TLS_KEY, key);
  await using server = await startServer(env);
  using client = Deno.createHttpClient({ caCerts: [cert] });
  assert.match(server.url, /^https:\/\/127\.0\.0\.1:\d+$/);
  const response = await fetch(`${server.url}/v1`, { client });
  assert.equal(response.status, 200);
  assert.ok((await response.json()).endpoints.length > 0);
});

for (const signal of ["SIGINT", "SIGTERM"] as const) {
  Deno.test(`${signal} lets a call in flight finish, and logs it`, async () => {
    await using temp = await tempDatabase();
    const { key } = await createKey(temp.env);
    await using server = await startServer(temp.env);
    const address = { hostname: "127.0.0.1", port: Number(new URL(server.url).port) };
    const mail = "From: ann@corp.example\r\n\r\nHello";
    const connection = await Deno.connect(address);
    const send = (text: string) => connection.write(new TextEncoder().encode(text));
    await send(
      `POST /v1/eml/analyze HTTP/1.1\r\nHost: localhost\r\nX-API-Key: ${key}\r\nExpect: 100-continue\r\n` +
        `Content-Type: message/rfc822\r\nContent-Length: ${mail.length}\r\nConnection: close\r\n\r\n`,
    );
    // "100 Continue" shows that the server is waiting for the body.
    await connection.read(new Uint8Array(100));

    const stopped = server.stop(signal);
    await new Promise((resolve) => setTimeout(resolve, 100));
    await send(mail);
    assert.match(await new Response(connection.readable).text(), /^HTTP\/1\.1 200 /);
    const { code, stderr } = await stopped;
    assert.deepEqual([code, stderr], [0, ""]);
    const [call] = JSON.parse((await runCommand(["calls", "--json"], temp.env)).stdout);
    assert.match(call.route, /\/v1\/eml\/analyze$/);
    assert.equal(call.status, 200);
  });
}
