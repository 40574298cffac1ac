/// <reference lib="dom" />
import assert from "node:assert/strict";
import { browserTest } from "../support/browser.ts";

browserTest("the theme outlives a reload, under a policy that bars inline script", async ({ page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.getByRole("button", { name: "Theme" }).click();
  const dark = await background();
  assert.notEqual(dark, light);
  const policy = (await page.reload()).headers()["content-security-policy"];
  assert.equal(await background(), dark);
  assert.match(policy, /default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(policy, /unsafe/);
});

browserTest("signing out forgets the key, and a lesser key is told what it lacks", async ({ page, app }) => {
  await page.getByRole("button", { name: "Sign out" }).click();
  const field = page.getByLabel("API key");
  await field.fill("wrong");
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  await field.press("Enter");
  await page.getByRole("alert").waitFor();
  await field.fill((await app.createKey({ scopes: ["cve:read"] })).token);
  await field.press("Enter");
  await page.getByRole("button", { name: "Sign out" }).waitFor();
  await page.getByRole("link", { name: "Keys" }).click();
  await page.getByText("This key cannot manage keys").waitFor();
  await page.getByRole("link", { name: "CVE" }).click();
  await page.getByText("The database is empty").waitFor();
});
