import assert from "node:assert/strict";
import { startApp } from "../support/app.ts";

const BAD_HOSTS = ["x/v1/keys?", "x/v1/keys#", "x\\v1\\keys?", "x/v1", "x?", "x#", "user@x", "/", ":80", "x:y", "a b"];
const HOSTS = ["", "X.Example:80", "my_service", "[::1]:8000", "127.0.0.1:"];
const DETOURS = [
  "//x/healthz",
  "/\\x/healthz",
  "/web/../healthz",
  "/web/%2E%2e/healthz",
  "/web\\..\\healthz",
  "/./healthz",
  "/healthzhttp://x",
];

Deno.test("only the path as written chooses the route", async (t) => {
  await using app = await startApp();
  const get = (target, host = "x") => app.sendRaw(`GET ${target} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);

  for (const host of BAD_HOSTS) {
    await t.step(`Host: ${host} is refused`, async () => {
      assert.match(await get("/healthz", host), /^HTTP\/1.1 400.*"param":"Host"/s);
    });
  }
  for (const host of HOSTS) {
    await t.step(`Host: ${host} is served`, async () => assert.match(await get("/healthz", host), /"status":"ok"/));
  }
  for (const target of DETOURS) {
    await t.step(`${target} is no route`, async () => {
      for (const host of ["x", "X"]) assert.match(await get(target, host), /"code":"route_not_found"/);
    });
  }
  for (const target of ["http://y/healthz", "/healthz?a=/../b\\c"]) {
    await t.step(`${target} is served`, async () => assert.match(await get(target), /"status":"ok"/));
  }
});
