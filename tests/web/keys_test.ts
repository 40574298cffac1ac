import assert from "node:assert/strict";
import { browserTest } from "../support/browser.ts";

browserTest("a key is created, works, and is revoked only once confirmed", async ({ page, app }) => {
  await page.goto(`${app.origin}/#/keys`);
  await page.locator("input[name=name]").fill("Gateway");
  await page.locator('input[value="eml:analyze"]').uncheck();
  await page.locator("input[name=name]").press("Enter");
  const key = await page.locator(".keys-secret code").textContent();
  const me = () => app.request("/v1/me", { key });
  assert.equal((await me()).body.scopes.includes("eml:analyze"), false);

  const revoke = page.getByRole("button", { name: "Gateway" });
  page.once("dialog", (dialog) => dialog.dismiss());
  await revoke.click();
  assert.equal((await me()).status, 200);
  page.once("dialog", (dialog) => dialog.accept());
  await revoke.click();
  await revoke.waitFor({ state: "detached" });
  assert.equal((await me()).status, 401);
});
