import assert from "node:assert/strict";
import { sourceRecord, VECTOR } from "../cve/record/samples.ts";
import { assertAccessible, assertFitsWidth, browserTest } from "../support/browser.ts";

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

browserTest("a search has an address, and Back restores its rows and place", async ({ page, app }) => {
  const record = (_, at) =>
    sourceRecord({ id: `CVE-2026-${1000 + at}`, description: { en: at ? "Router flaw" : "Other" } });
  await app.cves.store.upsert(Array.from({ length: 46 }, record));
  const rows = page.locator(".cve-results > li");
  await page.goto(`${app.origin}/#/cve/search?q=router&sort=severity`);
  await page.getByRole("button", { name: "More results" }).click();
  const link = rows.nth(33).getByRole("link");
  await link.scrollIntoViewIfNeeded();
  const ids = await rows.getByRole("link").allTextContents(), { y } = await link.boundingBox();

  for (const goBack of [() => page.goBack(), () => page.getByRole("link", { name: "Back to the results" }).click()]) {
    await link.click();
    await page.getByRole("heading", { name: "Description" }).waitFor();
    await goBack();
    await rows.nth(33).locator("a:focus").waitFor();
    assert.deepEqual(await rows.getByRole("link").allTextContents(), ids);
    assert.ok(Math.abs((await link.boundingBox()).y - y) < 2);
  }
  await assertAccessible(page);

  await page.getByRole("searchbox").fill("other");
  await page.getByText("Results shown: 1", { exact: true }).waitFor();
  assert.equal(new URL(page.url()).hash, "#/cve/search?q=other&sort=severity");
  await page.goBack();
  await page.getByText("Results shown: 40").waitFor();

  await page.getByText("More filters").click();
  await page.getByLabel("Product", { exact: true }).fill("gate/house");
  await page.getByText('No record lists "gate/house"').waitFor();
  await page.reload();
  await page.getByText('No record lists "gate/house"').waitFor();
  assert.equal(await page.getByLabel("Sort by").inputValue(), "severity");
});

browserTest("a full id opens its record, with versions, KEV dates and advice", async ({ page, app }) => {
  const ranges = [{ from: "2.0", fromInclusive: true, to: "2.10" }, { version: "1.4", isConditional: true }];
  await app.cves.store.upsert([sourceRecord({
    id: "CVE-2026-0001",
    mitigation: { en: "Turn the relay off." },
    affected: [{ vendor: "orvelle", product: "gatehouse", cpe: null, ranges }],
  })]);
  const kev = { ransomware: false, name: "Relay flaw", dateAdded: "2026-03-02", dueDate: "2026-03-23" };
  await app.cves.store.replaceKev([
    { ...kev, id: "CVE-2026-0001", requiredAction: "Apply updates per vendor instructions." },
    { ...kev, id: "CVE-2026-0002", requiredAction: "Unplug the relay." },
  ]);
  async function open(id: string, awaited: string) {
    await page.goto(`${app.origin}/#/cve`);
    await page.getByRole("searchbox").fill(id);
    await page.getByRole("searchbox").press("Enter");
    await page.locator(".cve-record").getByText(awaited).waitFor();
    return page.locator(".cve-record").innerText();
  }

  const text = await open(" cve-2026-0001", "Turn the relay off.");
  assert.match(text, /from 2\.0, before 2\.10\s+1\.4 \(on some platforms/);
  assert.match(text, /Added to KEV\s+(2 Mar|Mar 2,) 2026\s+Due date for US agencies\s+(23 Mar|Mar 23,) 2026/);
  assert.doesNotMatch(text, /stub/i);
  await assertAccessible(page);
  await open("CVE-2026-0002", "This is a stub");
  await open("CVE-2026-0003", "not stored and the public sources cannot be reached");

  await page.getByRole("button", { name: "Français" }).click();
  const partly = await open("CVE-2026-0001", "Turn the relay off.");
  assert.match(partly, /Appliquez les mises à jour/);
  assert.doesNotMatch(partly + await open("CVE-2026-0002", "Unplug the relay."), /mitigation\.en/);
});

browserTest("#/cve/stats shows the figures, each whole at 390 px", async ({ page, app }) => {
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const { body } = await app.request("/v1/cve/stats");
  await page.route(
    "**/v1/cve/stats",
    (route) => route.fulfill({ json: { ...body, total: 1_312_480, critical: 128_115 } }),
  );
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`${app.origin}/#/cve/stats`);
  await page.getByText("1,312,480").waitFor();
  const fits = await page.locator(".cve-figures dd").evaluateAll((figures) =>
    figures.map((figure) => {
      const range = new Range();
      range.selectNodeContents(figure);
      return range.getClientRects().length === 1 && figure.scrollWidth <= figure.clientWidth;
    })
  );
  assert.deepEqual(fits, [true, true, true, true, true]);
  await assertFitsWidth(page);
  await page.goto(`${app.origin}/#/cve/nonsense`);
  await page.getByText("This address names no CVE").waitFor();
  assert.deepEqual(errors, []);
});
