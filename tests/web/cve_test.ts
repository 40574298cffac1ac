import assert from "node:assert/strict";
import { sourceRecord, VECTOR } from "../cve/record/samples.ts";
import { browserTest } from "../support/browser.ts";

browserTest("a CVE is searched and opened, and its markup stays text", async ({ page, app, foreignRequests }) => {
  const markup = 'Gateway flaw <img src="/pixel"><b>bold</b>';
  const references = [{ url: "https://a.example/1" }, { url: "ftp://b.example/2" }];
  await app.cves.store.upsert([
    sourceRecord({
      id: "CVE-2026-0001",
      description: { en: markup },
      cvss: { version: "3.1", score: 9.8, vector: VECTOR },
      references,
    }),
    ...Array.from({ length: 24 }, (_, index) => sourceRecord({ id: `CVE-2026-${1000 + index}` })),
  ]);
  await page.goto(`${app.origin}/#/cve`);
  await page.locator(".cve-more button").click();
  await page.locator(".cve-results li").nth(24).waitFor();
  await page.getByRole("searchbox").pressSequentially("gateway");
  await page.locator(".cve-results li:only-child a").click();
  assert.equal(await page.locator(".cve-text").first().textContent(), markup);
  assert.equal(await page.locator(".cve-record :is(img, b, a[href^=ftp])").count(), 0);
  assert.equal(await page.locator('a[href="https://a.example/1"]').getAttribute("rel"), "noreferrer noopener");
  await page.goBack();
  assert.equal(await page.getByRole("searchbox").inputValue(), "gateway");
  assert.deepEqual(foreignRequests, []);
});
