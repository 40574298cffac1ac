import assert from "node:assert/strict";
import { assertAccessible, assertFitsWidth, browserTest } from "../support/browser.ts";
import { assertExamplesWork, type Shown } from "../support/examples.ts";
import { needing } from "../support/programs.ts";

const withCurl = needing(["curl"], "each example works as it is shown");

browserTest("the reference shows every operation with its schema, and an example that works", async ({ page, app }) => {
  await page.goto(`${app.origin}/#/reference`);
  await page.locator(".ref-operation").first().waitFor();
  const shown: Shown[] = [];
  for (const operation of await page.locator(".ref-operation").all()) {
    await operation.locator("> summary").press("Enter");
    const [method, path] = await operation.locator("> summary > *").allTextContents();
    const command = await operation.locator(".ref-curl pre").textContent();
    shown.push({
      route: `${method} ${path}`,
      command,
      answer: await operation.getByLabel("Sample answer").textContent(),
    });
    assert.equal(
      await operation.getByLabel("Sample body").count(),
      Number(command.split("curl ").at(-1).includes("--data")),
    );
    const response = operation.locator(".ref-body > details").last();
    await response.locator("> summary").press("Enter");
    await response.locator(".ref-fields").first().waitFor();
    if (shown.length === 4) await assertAccessible(page);
  }
  await page.setViewportSize({ width: 390, height: 800 });
  await assertFitsWidth(page);
  if (withCurl.ignore) console.warn(withCurl.name);
  else await assertExamplesWork(shown, app);
});
