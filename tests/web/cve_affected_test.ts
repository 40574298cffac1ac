import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { sourceRecord } from "../cve/record/samples.ts";
import { assertAccessible, browserTest } from "../support/browser.ts";

const ranges = [{ from: "2.0", fromInclusive: true, to: "2.10" }];
const RECORDS = Array.from({ length: 8 }, (_, at) =>
  sourceRecord({
    id: `CVE-2026-${1000 + at}`,
    cvss: { version: "3.1", score: 7.5, vector: null },
    affected: [{ vendor: "orvelle", product: "gatehouse", cpe: "cpe:2.3:a:orvelle:gatehouse", ranges }],
  }));

browserTest("a product is clean only when it is known and the database is complete", async ({ page, app }) => {
  await app.cves.store.upsert(RECORDS);
  await page.goto(`${app.origin}/#/cve`);
  await page.getByRole("link", { name: "Affected?" }).click();
  async function check(product: string, version: string) {
    await page.getByLabel("Product").fill(product);
    await page.getByLabel("Version").fill(version);
    await page.getByRole("button", { name: "Check" }).click();
    await page.locator(".cve-match").getByText(`${product} ${version}`).waitFor();
    return page.locator(".cve-match .badge").first().textContent();
  }

  assert.equal(await check("gatehouse", "3.0"), "Not conclusive");
  await page.getByText("The CVE database is incomplete").waitFor();
  await app.cves.store.markRefreshed(app.clock.now);
  assert.equal(await check("gatehouse", "3.1"), "No known CVE");
  assert.equal(await check("gatehous3", "3.1"), "Unknown product");
  assert.equal(await check("gatehouse", "2.9"), "Affected");
  await assertAccessible(page);

  await page.reload();
  await page.getByRole("button", { name: "Show more (3 left)" }).click();
  await page.getByText("fixed in 2.10").nth(7).waitFor();
  await page.locator(".cve-hits a").last().click();
  await page.getByRole("heading", { name: "Description" }).waitFor();
  await page.goBack();
  await page.locator(".cve-hits li:nth-child(8) a:focus").waitFor();
});

browserTest("an SBOM is answered worst first and folded, and is not taken for mail", async ({ page, app }) => {
  await app.cves.store.upsert(RECORDS);
  await app.cves.store.markRefreshed(app.clock.now);
  await page.goto(`${app.origin}/#/cve/affected`);
  const unknown = Array.from({ length: 300 }, (_, at) => ({ name: `widget-${at}`, version: "1" }));
  const components = [...unknown, null, { name: "gatehouse", version: "3" }, { name: "gatehouse", version: "2.1" }];
  const reachedPage = await page.locator(".cve-drop").evaluate((zone, text) => {
    let reached = false;
    document.addEventListener("drop", () => reached = true);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "portal.cdx.json"));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    return reached;
  }, JSON.stringify({ bomFormat: "CycloneDX", components }));
  assert.equal(reachedPage, false);
  await page.getByRole("button", { name: "Show more (291 left)" }).waitFor();
  assert.deepEqual(await page.locator(".cve-match h2").allTextContents(), [
    "Affected or possibly so: 1",
    "Not checked: 301",
    "No known CVE: 1",
  ]);
  assert.equal(await page.locator(".cve-results > li").count(), 12);
  assert.equal(new URL(page.url()).hash, "#/cve/affected");
  await assertAccessible(page);

  const choose = (text: string) =>
    page.getByLabel("SBOM").setInputFiles({ name: "sbom.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  await choose('{"spdxVersion": "SPDX-2.3"}');
  await page.getByText("This is SPDX JSON").waitFor();
  await choose('{"bomFormat": "CycloneDX"}');
  await page.getByText("nothing was checked").waitFor();
});
