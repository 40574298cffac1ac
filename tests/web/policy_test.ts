import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { ACCOUNT_ALERT, ELSEWHERE, from, ROLE, says } from "../analysis/verdict/support.ts";
import { assertAccessible, browserTest } from "../support/browser.ts";
import { mail } from "../support/mail.ts";

const LURE = mail(from(ROLE, says(ACCOUNT_ALERT, ELSEWHERE)));

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const stored = async (app) => (await app.request("/v1/policy")).body;

browserTest(
  "a policy is edited, checked and saved, and a colleague's change is not overwritten",
  async ({ page, app }) => {
    await page.getByRole("link", { name: "Policy" }).click();
    const editor = page.getByLabel("Policy, in YAML or JSON");
    await editor.fill("# Ours\n<b>vendor</b>: a.example\n");
    await press(page, "Check");
    await press(page, "Line 2");
    assert.equal(
      await editor.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)),
      "<b>vendor</b>: a.example",
    );
    assert.equal(await page.locator(".faults b").count(), 0);
    await assertAccessible(page);

    await editor.fill("# Ours\nvendors: a.example\n");
    await press(page, "Français");
    await press(page, "Enregistrer");
    await page.getByText("Enregistrée.", { exact: true }).waitFor();
    assert.equal((await stored(app)).source, "# Ours\nvendors: a.example\n");

    await app.request("/v1/policy", {
      method: "PUT",
      headers: { "content-type": "application/yaml" },
      body: "allow: b.example",
    });
    await page.getByLabel("Politique, en YAML").fill("{}");
    await press(page, "Enregistrer");
    await page.getByRole("alert").waitFor();
    assert.equal((await stored(app)).source, "allow: b.example");
  },
);

browserTest(
  "Block and Allow propose entries, which are tried on the queue before they are saved",
  async ({ page, app }) => {
    await page.locator("input[type=file]").first().setInputFiles({
      name: "lure.eml",
      mimeType: "message/rfc822",
      buffer: Buffer.from(LURE),
    });
    await press(page, "Block…");
    await page.getByLabel(ELSEWHERE).uncheck();
    await assertAccessible(page);
    await press(page, "Add to the text");
    await page.getByText("Added. Save to apply it.").waitFor();
    await press(page, "Try on the queue");
    await page.getByText("Tried on 1 of 1. Changed: 1.").waitFor();
    assert.match(
      await page.locator("tbody tr").innerText(),
      /lure\.eml.*\+ The message holds something that is blocked/s,
    );
    assert.equal((await stored(app)).policy, null);

    await page.goBack();
    await press(page, "Allow sender…");
    await press(page, "Add to the text");
    await page.getByText("Added. Save to apply it.").waitFor();
    await press(page, "Save");
    await page.getByText("Saved.", { exact: true }).waitFor();
    const { allow, block } = (await stored(app)).policy;
    assert.deepEqual([allow, block.domains, block.urls], [["box@wexmoor.example"], ["portal.elsewhere.example"], []]);
  },
);
