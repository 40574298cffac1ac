import assert from "node:assert/strict";
import { readBody } from "../../routes/http/body.ts";
import { MAIL } from "../support/app.ts";

Deno.test("an upload that breaks off is refused as such, and never read in part", async () => {
  const body = new ReadableStream({
    start: (controller) => controller.enqueue(new TextEncoder().encode(MAIL)),
    pull: (controller) => controller.error(new Error("connection reset")),
  });
  await assert.rejects(readBody(new Request("http://localhost", { method: "POST", body }), 1000), {
    code: "empty_body",
    message: /stopped before its end/,
  });
});
