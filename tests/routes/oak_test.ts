import assert from "node:assert/strict";
import { createOakHandler } from "../../routes/http/oak.ts";

const handle = createOakHandler(
  [
    { method: "GET", path: "/items/{id}" },
    { method: "DELETE", path: "/items/{id}" },
    { method: "GET", path: "/items/search" },
    { method: "GET", path: "/" },
  ],
  (_request, { route, atPath, params }) => Promise.resolve(Response.json([route?.path ?? null, atPath.length, params])),
);

const cases = [
  ["GET", "/", ["/", 1, {}]],
  ["GET", "/items/search", ["/items/search", 1, {}]],
  ["DELETE", "/items/a%20b", ["/items/{id}", 2, { id: "a b" }]],
  ["GET", "/items/%2541", ["/items/{id}", 2, { id: "%41" }]],
  ["GET", "/items/%", ["/items/{id}", 2, { id: "%" }]],
  ["POST", "/items/7", [null, 2, {}]],
  ["GET", "//x/items/search", [null, 0, {}]],
  ["GET", "/other", [null, 0, {}]],
] as const;
for (const [method, path, expected] of cases) {
  Deno.test(`the router matches ${method} ${path}`, async () => {
    assert.deepEqual(await (await handle(new Request(`http://localhost${path}`, { method }))).json(), expected);
  });
}

Deno.test("importing Oak prints nothing", async () => {
  const args = ["run", "--quiet", "-P=test", import.meta.resolve("../../routes/http/oak.ts")];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  assert.deepEqual([success, new TextDecoder().decode(stderr), stdout.length], [true, "", 0]);
});
