/// <reference lib="dom" />
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { MAIL } from "../support/app.ts";
import { assertAccessible, assertFitsWidth, browserTest, switchKey } from "../support/browser.ts";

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

browserTest(
  "signing out forgets the key and the results, despite the warning before a reload",
  async ({ page, app }) => {
    const file = { name: "lunch.eml", mimeType: "message/rfc822", buffer: Buffer.from(MAIL) };
    await page.locator("input[type=file]").first().setInputFiles(file);
    await page.getByText("ann@a.example").first().waitFor();
    page.on("dialog", (dialog) => dialog.dismiss());
    await page.getByRole("button", { name: "Sign out" }).click();
    const field = page.getByLabel("API key");
    await field.fill("wrong");
    await field.press("Enter");
    await page.getByRole("alert").getByText("The API key is not valid.").waitFor();
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);
    await assertAccessible(page);
    await page.getByRole("button", { name: "Theme" }).click();
    await assertAccessible(page);
    await field.fill(app.token);
    await field.press("Enter");
    await page.getByRole("button", { name: "Choose files" }).waitFor();
    assert.equal(await page.evaluate(`import("/web/desk/queue.js").then(({ queue }) => queue.items.length)`), 0);
  },
);

browserTest("a reload during a 429 or without a network keeps the session", async ({ page, app }) => {
  const { token } = await app.createKey({ perMinute: 1 });
  await page.getByRole("link", { name: "Keys" }).click();
  await switchKey(page, token);
  const limited = page.waitForResponse((answer) => answer.url().endsWith("/v1/me") && answer.status() === 429);
  await page.reload();
  await limited;
  await page.getByLabel("Name").fill("Gateway");
  await page.getByLabel("Name").press("Enter");
  await page.getByText("Your key’s limit for this minute is reached. Try again in 45 s.").waitFor();

  await page.route("**/v1/**", (route) => route.abort());
  await page.reload();
  await page.getByText("The service did not answer.").waitFor();
  await page.unroute("**/v1/**");
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByText("(this key)").waitFor();
});

browserTest("a revoked key is signed out by its next call, or by a reload", async ({ page, app }) => {
  const signedOut = page.getByText("You were signed out. The API key has been revoked.");
  for (
    const next of [() => page.reload({ waitUntil: "commit" }), () => page.getByRole("link", { name: "Keys" }).click()]
  ) {
    const { key, token } = await app.createKey();
    await switchKey(page, token);
    await page.getByRole("main").getByRole("heading").first().waitFor();
    await page.evaluate(() => Object.assign(globalThis, { held: "a result" }));
    await app.access.keys.revoke(key.prefix);
    await next();
    await signedOut.waitFor();
    assert.deepEqual(await page.evaluate(() => [sessionStorage.length, "held" in globalThis]), [0, false]);
    await page.getByLabel("API key").fill(app.token);
    await page.keyboard.press("Enter");
  }
});

browserTest("every page names the scope that the key lacks, and so does a refused call", async ({ page, app }) => {
  await switchKey(page, (await app.createKey({ scopes: ["metrics:read"] })).token);
  const scopes = { Analyse: "eml:analyze", CVE: "cve:read", Policy: "policy:manage", Keys: "keys:manage" };
  for (const [name, scope] of Object.entries(scopes)) {
    await page.getByRole("link", { name, exact: true }).click();
    await page.getByText(`Your key lacks the scope ${scope}.`).waitFor();
  }
  await assertAccessible(page);
  const [status, code, message] = await page.evaluate<[number, string, string]>(
    `import("/web/api.js").then(({ api }) => api("/v1/cve/stats")).catch((e) => [e.status, e.code, e.message])`,
  );
  assert.deepEqual([status, code], [403, "insufficient_scope"]);
  assert.match(message, /^Your key lacks the scope cve:read\./);
});

browserTest("a refused value is named by its label, without the validator's words", async ({ page, app }) => {
  await page.goto(`${app.origin}/#/cve?sort=sideways`);
  const english = await page.getByRole("alert").textContent();
  assert.equal(english, "The value of “Sort by” is not accepted. Check its form and its length.");
  await page.getByRole("button", { name: "Français" }).click();
  await page.getByText(/^La valeur de « Tri[^»]* » n’est pas acceptée/).waitFor();
});

browserTest("the focus follows a change of page or language, and a link skips the header", async ({ page }) => {
  await page.getByRole("link", { name: "Keys" }).press("Enter");
  await page.locator("main:focus", { hasText: "API keys" }).waitFor();
  await page.getByRole("button", { name: "Français" }).press("Enter");
  await page.locator("button:focus", { hasText: "English" }).press("Enter");

  await page.reload();
  await page.getByLabel("Name").waitFor();
  await page.keyboard.press("Tab");
  const skip = page.locator("a:focus", { hasText: "Skip to content" });
  assert.ok((await skip.boundingBox())!.y >= 0);
  await skip.press("Enter");
  await page.keyboard.press("Tab");
  await page.locator("input[name=name]:focus").waitFor();
  assert.equal(new URL(page.url()).hash, "#/keys");
});

browserTest("the /docs pages fit a phone, and are accessible", async ({ page, app }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  for (const path of ["/docs", "/docs/errors", "/docs/signals"]) {
    await page.emulateMedia({ colorScheme: path === "/docs/errors" ? "dark" : "light" });
    assert.equal((await page.goto(app.origin + path))!.status(), 200);
    await assertFitsWidth(page);
    await assertAccessible(page);
  }
});
