import assert from "node:assert/strict";
import { browserTest } from "../support/browser.ts";

browserTest("the reference lists every operation, and each unfolds to its schema", async ({ page, app }) => {
  const { paths } = (await app.request("/v1/openapi.json")).body;
  const expected = Object.entries(paths).flatMap(([path, item]) => Object.keys(item).map(() => path));
  await page.goto(`${app.origin}/#/reference`);
  await page.locator(".ref-operation").first().waitFor();
  assert.deepEqual(await page.locator(".ref-operation > summary > code").allTextContents(), expected);
  for (const operation of await page.locator(".ref-operation").all()) {
    await operation.locator("> summary").press("Enter");
    assert.ok((await operation.locator("pre").textContent()).includes(app.origin));
    const response = operation.locator(".ref-body > details").last();
    await response.locator("> summary").press("Enter");
    await response.locator(".ref-fields").first().waitFor();
  }
});
