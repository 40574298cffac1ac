import assert from "node:assert/strict";
import { startApp } from "../support/app.ts";

Deno.test("the console's files are served at any depth, and nothing else is", async () => {
  await using app = await startApp();
  for (
    const [path, status, content] of [
      ["/web/app.js", 200, /hashchange/],
      ["/web/shell/pages.js", 200, /export const PAGES/],
      ["/web/vendor/purify.js", 200, /^export .*default/m],
      ["/web/vendor/fflate.js", 200, /^export function unzipSync/m],
      ["/campaigns/mod.js", 200, /^export class/m],
      ["/web/shell", 404, /No such file/],
      ["/web/shell/absent/page.js", 404, /No such file/],
      ["/web/..%2Fcampaigns%2Fmod.js", 404, /No such file/],
    ] as const
  ) {
    const response = await fetch(app.origin + path);
    const text = await response.text();
    assert.equal(response.status, status, path);
    assert.match(text, content, path);
    // Node's build of a package would import modules that no browser has.
    if (path.includes("vendor")) assert.doesNotMatch(text, /^import /m, path);
    if (status === 200) assert.equal(response.headers.get("content-type"), "text/javascript; charset=utf-8");
  }
});
