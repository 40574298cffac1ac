import assert from "node:assert/strict";
import { Uploads } from "../../routes/mod.ts";
import { readBody } from "../../routes/upload/body.ts";
import { MAIL } from "../support/app.ts";

Deno.test("an upload that breaks off is refused as such, and never read in part", async () => {
  const body = new ReadableStream({
    start: (controller) => controller.enqueue(new TextEncoder().encode(MAIL)),
    pull: (controller) => controller.error(new Error("connection reset")),
  });
  using ticket = new Uploads().open("key", 0);
  await assert.rejects(
    readBody(new Request("http://localhost", { method: "POST", body }), { ticket, maxBytes: 1000, copies: 1 }),
    {
      code: "empty_body",
      message: /stopped before its end/,
    },
  );
});
