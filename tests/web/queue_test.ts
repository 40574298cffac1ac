/// <reference lib="dom" />
import assert from "node:assert/strict";
import type { Page, Route } from "playwright-core";
import { PackedResults } from "../../web/desk/kept.js";
import { lure } from "../analysis/present/support.ts";
import { assertAccessible, browserTest } from "../support/browser.ts";
import { analysed, choose, mbox } from "../support/desk.ts";
import { mail } from "../support/mail.ts";

const notes = (count: number) => Array.from({ length: count }, (_, n) => mail({ headers: { Subject: `Note ${n}` } }));
const files = (count: number) => Object.fromEntries(notes(count).map((text, n) => [`${n}.eml`, text]));
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const refuse = (route: Route, [status, code, seconds]: [number, string, number]) =>
  route.fulfill({ status, headers: { "Retry-After": String(seconds) }, json: { error: { code, message: code } } });

browserTest("twelve files on a slow key wait with a countdown, and all end up analysed", async ({ page, app }) => {
  const { token } = await app.createKey({ perMinute: 5 });
  await page.route(
    /eml\/analyze/,
    (route) => route.continue({ headers: { ...route.request().headers(), authorization: `Bearer ${token}` } }),
  );
  await page.clock.install();
  await choose(page, files(12));
  await page.getByRole("heading", { name: "5 messages in" }).waitFor();
  await page.getByText(/all its calls for this minute\. Going on in \d+ s/).waitFor();
  const all = page.getByRole("heading", { name: "12 messages in" });
  while (!await all.isVisible()) {
    app.clock.now = new Date(app.clock.now.getTime() + 60_000);
    await page.clock.fastForward(60_000);
    await page.getByRole("timer").or(all).first().waitFor();
  }
  await analysed(page, 12);
  assert.ok(await page.locator(".queue-failures").isHidden());
});

browserTest(
  "a busy server and a spent quota are waited out, a stall cancelled and a failure retried",
  async ({ page }) => {
    const answers: ((route: Route) => unknown)[] = [
      (route) => refuse(route, [503, "server_busy", 1]),
      (route) => refuse(route, [429, "quota_exceeded", 7200]),
      () => {},
      (route) => route.abort(),
    ];
    await page.route(/eml\/analyze/, (route) => answers.length > 0 ? answers.shift()!(route) : route.continue());
    await choose(page, files(1));
    await page.getByText("daily quota is spent").waitFor();
    assert.match(await page.getByRole("timer").innerText(), /^[12] h \d+ min$/);
    await assertAccessible(page);
    await Promise.all([page.waitForRequest(/eml\/analyze/), press(page, "Try now")]);
    await press(page, "Cancel 0.eml");
    await page.getByText("0.eml Cancelled.").waitFor();
    await press(page, "Retry 0.eml");
    await page.getByText("0.eml The service did not answer.").waitFor();
    await press(page, "Retry 0.eml");
    await page.getByRole("article", { name: "0.eml" }).waitFor();
  },
);

browserTest("a queue of 500 draws at most a row for each answer, and shows a page of them", async ({ page, app }) => {
  const { body } = await app.analyze(mail(lure()), {
    query: "?lang=en&include=headers,report,stix,misp,explain,preview",
  });
  let served = 0;
  await page.route(/eml\/analyze/, (route) => {
    const n = served++, file = { ...body.file, sha256: String(n).padStart(4, "0").padEnd(64, "0") };
    // The first 200 make 20 campaigns, and the rest are alone.
    return route.fulfill({ json: { ...body, file, fingerprints: [n < 200 ? `shared ${n % 20}` : `own ${n}`] } });
  });
  const work = await page.evaluateHandle(() => {
    const work = { rows: 0 }, create = document.createElement.bind(document);
    document.createElement = (tag: string) => (work.rows += Number(tag === "li"), create(tag));
    return work;
  });
  await choose(page, { "all.mbox": mbox(notes(500)) });
  await analysed(page, 500);
  await page.getByRole("heading", { name: "500 messages in 320 campaigns" }).waitFor();
  assert.equal(served, 500);
  assert.equal(await page.locator(".queue-row").count(), 100);
  const { rows } = await work.jsonValue();
  assert.ok(rows <= 500, `${rows} rows were drawn`);
  assert.ok(await page.locator("main *").count() < 1000);
  const kept = await page.evaluate(
    `import("/web/desk/queue.js").then(({ queue }) => Object.keys(queue.items[0].analysis))`,
  );
  assert.deepEqual(["verdict", "stix", "preview"].map((key) => kept.includes(key)), [true, false, false]);

  await page.getByLabel("Filter by").fill("#499");
  await page.locator(".queue-row", { hasText: "all.mbox#499" }).click();
  await page.getByRole("article", { name: "all.mbox#499" }).waitFor();
  assert.equal(served, 500);
});

browserTest("a full queue says where it stopped, and Stop cancels what waits", async ({ page }) => {
  await page.route(/eml\/analyze/, () => {});
  await choose(page, { "all.mbox": mbox(Array(2100).fill("Subject: a\n\nb")) });
  await page.getByText("all.mbox#2001 The queue is full at 2000 messages").waitFor();
  await press(page, "Stop");
  await page.getByText("Not analysed: 2001").waitFor();
  assert.equal(await page.locator(".queue-failures li").count(), 20);
});

Deno.test("whole results past their room are forgotten, the least recently read first", async () => {
  // Each packs to about 10 kB.
  const [a, b, c] = [1, 2, 3].map(() => ({ id: crypto.getRandomValues(new Uint8Array(10_000)).toBase64() }));
  const results = new PackedResults(25_000);
  await results.set(a, a);
  await results.set(b, b);
  await results.get(a);
  await results.set(c, c);
  assert.deepEqual([await results.get(a), await results.get(b), await results.get(c)], [a, null, c]);
});
