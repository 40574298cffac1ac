import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { TestApp } from "../support/app.ts";
import { assertAccessible, assertFitsWidth, browserTest } from "../support/browser.ts";

async function makeKey(app: TestApp, name: string, maker = app.token): Promise<{ key: string; prefix: string }> {
  const body = JSON.stringify({ name, scopes: ["keys:manage"] });
  const headers = { "content-type": "application/json" };
  return (await app.request("/v1/keys", { method: "POST", key: maker, headers, body })).body;
}

function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

browserTest(
  "a new key has the everyday scopes, and its secret outlives a change of language",
  async ({ page, app }) => {
    await page.goto(`${app.origin}/#/keys`);
    await page.getByLabel("Name").fill("Gateway");
    await page.getByLabel("Name").press("Enter");
    const secret = page.locator(".keys-secret code");
    const key = await secret.textContent();
    assert.deepEqual((await app.request("/v1/me", { key })).body.scopes.toSorted(), ["cve:read", "eml:analyze"]);
    await button(page, "Revoke Gateway").waitFor();
    await assertAccessible(page);

    await button(page, "Français").click();
    await page.getByText("Copiez la clé « Gateway »").waitFor();
    assert.equal(await secret.textContent(), key);
    await button(page, "Révoquer Gateway").waitFor();
    await button(page, "Thème").click();
    await page.setViewportSize({ width: 390, height: 800 });
    await assertAccessible(page);
    await assertFitsWidth(page);
    await button(page, "Masquer").click();
    await secret.waitFor({ state: "detached" });
  },
);

browserTest("the form's faults are said in plain words, at the field", async ({ page, app }) => {
  await page.goto(`${app.origin}/#/keys`);
  await page.getByLabel("Name").fill("   ");
  await button(page, "Create the key").click();
  assert.equal(await page.getByRole("alert").textContent(), "Give the key a name: plain text, up to 100 characters.");
  await page.locator("input[name=name]:focus").fill("Gateway");
  for (const scope of ["eml:analyze", "cve:read"]) await page.getByLabel(scope).uncheck();
  await button(page, "Create the key").click();
  await page.locator("input[name=scopes]:focus").waitFor();
  assert.equal(await page.getByRole("alert").textContent(), "Tick at least one scope.");
});

browserTest("a key shows its use, in a named time zone, and whose limits it shares", async ({ page, app }) => {
  const parent = await makeKey(app, "Team");
  const child = await makeKey(app, "Script", parent.key);
  await makeKey(app, "Idle");
  for (let call = 0; call < 3; call++) await app.request("/v1/me", { key: child.key });
  const debug = await page.context().newCDPSession(page);
  await debug.send("Emulation.setTimezoneOverride", { timezoneId: "Asia/Tokyo" });
  await page.goto(`${app.origin}/#/keys`);
  const rowOf = (name: string) => page.getByRole("row").filter({ has: button(page, `Revoke ${name}`) }).innerText();
  assert.match(
    await rowOf("Script"),
    /3 calls today\s+Last used .*2026.* 21:00 GMT\+9[^]*Shared with its maker, “Team”/,
  );
  assert.match(await rowOf("Team"), /1 call today\s+and 3 by keys made from it/);
  assert.match(await rowOf("Idle"), /Never used/);
});

browserTest("a revocation names the keys that it takes along, and fails in sight", async ({ page, app }) => {
  for (let spare = 0; spare < 12; spare++) await makeKey(app, `Spare ${spare}`);
  const parent = await makeKey(app, "Team");
  const child = await makeKey(app, "Script", parent.key);
  const grandchild = await makeKey(app, "Job", child.key);
  const status = async () => (await app.request("/v1/me", { key: grandchild.key })).status;
  await page.goto(`${app.origin}/#/keys`);
  await button(page, "Revoke Team").click();
  const dialog = page.getByRole("dialog");
  await dialog.waitFor();
  assert.deepEqual(await dialog.getByRole("listitem").allTextContents(), [
    `Script (${child.prefix})`,
    `Job (${grandchild.prefix})`,
  ]);
  await button(page, "Cancel").click();
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.equal(await status(), 200);

  await page.route(`**/v1/keys/${parent.prefix}`, (route) => route.abort(), { times: 1 });
  await button(page, "Revoke Team").click();
  await button(page, "Revoke").click();
  const { y, height } = (await dialog.getByText("The service did not answer.").boundingBox())!;
  assert.ok(y >= 0 && y + height <= page.viewportSize()!.height, `the error is at ${y}`);
  await assertAccessible(page);
  await button(page, "Revoke").click();
  await button(page, "Revoke Job").waitFor({ state: "detached" });
  assert.equal(await status(), 401);
});

browserTest("a key is rotated, and the session goes on when it is its own", async ({ page, app }) => {
  const child = await makeKey(app, "Script");
  await app.createKey({ name: "Stranger" });
  const status = async (key: string | null) => (await app.request("/v1/me", { key })).status;
  const secretOf = (name: string) =>
    page.locator(".keys-secret", { hasText: `“${name}”` }).locator("code").textContent();
  await page.goto(`${app.origin}/#/keys`);
  await button(page, "Rotate Script").click();
  assert.equal(await page.getByLabel("Rotate Stranger").count(), 0);
  await button(page, "Rotate").click();
  const rotated = await secretOf("Script");
  assert.notEqual(rotated, child.key);
  assert.deepEqual([await status(child.key), await status(rotated)], [200, 200]);
  await page.getByText(/^Rotated /).waitFor();

  await button(page, "Rotate test").click();
  await page.getByLabel("The old secret stops working").selectOption("0");
  // Another call is refused the old secret before the tab has the new one.
  const crossing = Promise.withResolvers<unknown>();
  await page.route("**/rotate", async (route) => {
    const response = await route.fetch();
    const refused = page.waitForResponse((answer) => answer.status() === 401);
    crossing.resolve(page.evaluate(`import("/web/api.js").then(({ api }) => api("/v1/me")).then(({ name }) => name)`));
    await refused;
    await route.fulfill({ response });
  });
  await button(page, "Rotate").click();
  assert.equal(await crossing.promise, "test");
  assert.deepEqual([await status(app.token), await status(await secretOf("test"))], [401, 200]);

  await page.reload();
  await button(page, "Revoke test").click();
  await page.getByText("You will be signed out").waitFor();
  await button(page, "Revoke").click();
  await page.getByText("You were signed out. The API key has been revoked.").waitFor();
});
