/// <reference lib="dom" />
import assert from "node:assert/strict";
import { zipSync } from "fflate";
import type { Page } from "playwright-core";
import { Campaigns } from "../../campaigns/mod.js";
import { toCsv } from "../../cli/triage/data.ts";
import { lure, NEW_ACCOUNT, reportOf } from "../analysis/present/support.ts";
import { assertAccessible, assertFitsWidth, browserTest } from "../support/browser.ts";
import { analysed, choose, mbox } from "../support/desk.ts";
import { mail } from "../support/mail.ts";

const MARKUP = "<img src=http://127.0.0.1:1/x onerror=alert(1)>";
const LURE = lure({ headers: { Subject: "=Keep your mailbox" } });
const MORNING = {
  "lunch.eml": mail({ headers: { Subject: "Lunch" } }),
  "lure.eml": mail(LURE),
  "report.eml": mail(reportOf(LURE)),
};

const subjects = (page: Page) => page.locator(".queue-subject").allTextContents();
const row = (page: Page, text: string) => page.locator(".queue-row", { hasText: text });
const failures = (page: Page) => page.locator(".queue-failures li").allTextContents();
const utf8 = (text: string) => new TextEncoder().encode(text);

browserTest("the queue groups, filters and opens by keyboard, and keeps its results", async ({ page, app }) => {
  const calls: string[] = [];
  page.on("request", (request) => request.url().includes("/eml/analyze") && calls.push(request.url()));
  await page.locator(".desk .empty").first().waitFor();
  await assertAccessible(page);
  await choose(page, MORNING);
  await analysed(page, 3);
  assert.deepEqual(await subjects(page), ["=Keep your mailbox", "Lunch"]);
  assert.match(await row(page, "Keep").innerText(), /^Critical \d+.*alert@paypa1\.example.*phishing.*2 messages$/s);
  assert.deepEqual(await page.locator(".queue-levels button").allTextContents(), [
    "Critical 2",
    "High 0",
    "Moderate 0",
    "Low 1",
  ]);

  await row(page, "Keep").press("Enter");
  await page.locator(".queue-summary", { hasText: "ivo@recipient.example" }).waitFor();
  await assertAccessible(page);
  for (const key of ["End", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("article", { name: "report.eml" }).waitFor();
  assert.match(await page.innerText(".queue-row[aria-current]:focus"), /Keep your mailbox.*alert@paypa1.*report\.eml/s);
  await assertAccessible(page);

  await page.getByLabel("Filter by").fill("IVO@");
  await row(page, "Lunch").waitFor({ state: "detached" });
  assert.deepEqual(await page.locator(".queue-member .queue-note").allTextContents(), ["report.eml"]);
  await page.getByLabel("Filter by").clear();
  await page.getByRole("button", { name: "Low 1" }).click();
  await page.locator(".queue-campaign").waitFor({ state: "detached" });
  assert.deepEqual(await subjects(page), ["Lunch"]);
  await page.getByRole("button", { name: "Low 1" }).click();

  await choose(page, { "lure.eml": mail(NEW_ACCOUNT) });
  await page.getByRole("article", { name: "lure.eml (2)" }).waitFor();
  await page.getByRole("link", { name: "Keys" }).click();
  await page.locator(".desk").waitFor({ state: "detached" });
  await page.getByRole("link", { name: "Analyse" }).click();
  await analysed(page, 4);
  assert.equal(calls.length, 4, "one call a message");

  await page.getByRole("button", { name: "Français" }).click();
  const { body: french } = await app.analyze(mail(NEW_ACCOUNT), { query: "?lang=fr" });
  await page.getByRole("article").getByText(french.verdict.summary).first().waitFor();
  assert.match(await page.innerText(".queue-campaign"), /^Critique.*Vol d’identifiants/s);
  assert.deepEqual(calls.slice(4).map((url) => new URL(url).searchParams.get("lang")), ["fr"]);

  await page.setViewportSize({ width: 390, height: 800 });
  await page.getByRole("button", { name: "Retour à la file" }).click();
  await page.locator(".queue-row:focus", { hasText: "lure.eml (2)" }).waitFor();
  await assertFitsWidth(page);

  const stored = await page.evaluate(async () =>
    JSON.stringify([{ ...localStorage }, { ...sessionStorage }, await indexedDB.databases(), await caches.keys()])
  );
  assert.doesNotMatch(stored, /paypa1|\.eml|"version"/);
  const [warning] = await Promise.all([
    page.waitForEvent("dialog"),
    page.evaluate(() => void setTimeout(() => location.reload())),
  ]);
  assert.equal(warning.type(), "beforeunload");
  await warning.dismiss();
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Vider" }).click();
  await page.getByText("Déposez ici").waitFor();
});

browserTest("a campaign and the batch are exported under their file's name", async ({ page, app }) => {
  await choose(page, { "abuse.mbox": mbox(Object.values(MORNING)), "empty.eml": "" });
  await analysed(page, 3);
  async function save(group: string, name: string) {
    const button = page.getByRole("group", { name: group }).getByRole("button", { name });
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), text: await Deno.readTextFile(await download.path()) };
  }
  const expected = new Campaigns();
  for (const [index, message] of Object.values(MORNING).entries()) {
    expected.add((await app.analyze(`${message}\n\n`)).body, `abuse.mbox#${index + 1}`);
  }
  const campaigns = expected.list(), [worst] = campaigns;

  const json = await save("Export all", "JSON");
  assert.equal(json.name, "abuse.triage.json");
  assert.deepEqual(JSON.parse(json.text), {
    campaigns,
    unreadable: [{ file: "empty.eml", reason: "This message is empty." }],
  });
  const { text: csv } = await save("Export all", "CSV");
  assert.equal(csv, [...toCsv({ campaigns, unreadable: [], lang: "en" })].join(""));
  assert.match(csv, /"'=Keep your mailbox"/);
  assert.equal(JSON.parse((await save("Export all", "MISP")).text).response.length, 3);

  await row(page, "Keep").click();
  assert.deepEqual(await save("Export the campaign", "Indicators"), {
    name: `abuse.${worst.id}.indicators.txt`,
    text: worst.indicators.map(({ value }) => `${value}\n`).join(""),
  });
  const { id, objects } = JSON.parse((await save("Export the campaign", "STIX")).text);
  assert.match(id, /^bundle--[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  assert.equal(objects.filter(({ type }) => type === "report").length, 2);
  assert.equal(new Set(objects.map(({ id }) => id)).size, objects.length);
});

browserTest("folders, ZIPs and mbox files are opened, and each unreadable file is named", async ({ page }) => {
  const note = (Subject: string) => mail({ headers: { Subject }, text: Subject });
  const member = () => zipSync({ "a.eml": utf8(note("Patched")) });
  /** Changes a field of the only entry of the directory. */
  const patched = (offset: number, value: number) => {
    const bytes = member(), view = new DataView(bytes.buffer);
    view.setUint16(view.getUint32(bytes.length - 6, true) + offset, value, true);
    return bytes;
  };
  await choose(page, {
    "all.zip": zipSync({
      "in/one.eml": utf8(note("One")),
      "box": [utf8(mbox([note("Two"), note("Three")])), { level: 0 }],
      "__MACOSX/._one.eml": utf8("x"),
      "inner.zip": member(),
      "zeros.eml": new Uint8Array(17 * 2 ** 20),
    }),
    "cut.zip": member().slice(0, 60),
    "locked.zip": patched(8, 1),
    "liar.zip": patched(24, 10),
    "altered.zip": patched(16, 0),
    "none.zip": zipSync({}),
    "photo.png": "\0\0\0",
  });
  await page.getByText("Not analysed: 8").waitFor();
  await analysed(page, 3);
  const lines = await failures(page);
  assert.deepEqual(lines.slice(0, 7), [
    "all.zip/inner.zip A ZIP inside a ZIP is not opened. Unpack it first.",
    "all.zip/zeros.eml It unpacks to over 500 times its size, as a ZIP bomb does.",
    "cut.zip The ZIP is damaged or cut short.",
    "locked.zip/a.eml It is encrypted. Unpack it with its password first.",
    "liar.zip/a.eml The ZIP is damaged or cut short.",
    "altered.zip/a.eml The ZIP is damaged or cut short.",
    "none.zip It holds no file.",
  ]);
  assert.match(lines[7], /^photo\.png .*email/);
  await assertAccessible(page);

  const top = await Deno.makeTempDir();
  try {
    for (const folder of ["chosen", "dropped"]) {
      await Deno.mkdir(`${top}/${folder}/sub`, { recursive: true });
      await Deno.writeTextFile(`${top}/${folder}/sub/a.eml`, note(folder));
    }
    await page.locator("input[webkitdirectory]").setInputFiles(`${top}/chosen`);
    await analysed(page, 4);
    await page.getByRole("link", { name: "Keys" }).click();
    await page.locator(".desk").waitFor({ state: "detached" });
    const devtools = await page.context().newCDPSession(page);
    const data = { items: [], files: [`${top}/dropped`], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 5, y: 300, data });
    }
    await analysed(page, 5);
  } finally {
    await Deno.remove(top, { recursive: true });
  }
  await page.getByLabel("Filter by").fill("a");
  assert.deepEqual((await page.locator(":not(.queue-campaign) > * > .queue-note").allTextContents()).sort(), [
    "all.zip/box#1",
    "all.zip/box#2",
    "all.zip/in/one.eml",
    "chosen/sub/a.eml",
    "dropped/sub/a.eml",
  ]);
});

browserTest("pasted text keeps its characters, and its markup stays text", async ({ page, foreignRequests }) => {
  const text = `From: a@a.example\nSubject: ${MARKUP}\u202e\nContent-Type: text/html; charset=ISO-8859-1\n\n` +
    '<a href="https://b.example/">Réglé à 5 €</a>';
  await page.getByLabel("Verify the sender").check();
  await page.route(/verify=true/, (route) => route.continue({ url: route.request().url().replace("verify=true", "") }));
  await page.getByRole("button", { name: "Paste a message" }).click();
  await page.getByLabel("Message source").fill(text);
  await Promise.all([
    page.waitForRequest(/verify=true/),
    page.getByRole("button", { name: "Analyse", exact: true }).click(),
  ]);
  await page.getByRole("article", { name: "pasted.eml" }).waitFor();
  const shown = await page.evaluate(
    `import("/web/desk/queue.js").then(({ queue }) => queue.items[0].analysis.links[0].displayed_texts)`,
  );
  assert.deepEqual(shown, ["Réglé à 5 €"]);
  assert.deepEqual(await subjects(page), [`${MARKUP}[U+202E]`]);
  assert.equal(await page.locator("main :is(img, script)").count(), 0);

  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await page.getByRole("article", { name: "pasted.eml (2)" }).waitFor();
  assert.deepEqual(foreignRequests, []);
});

browserTest("a file that is too large is refused with the server's own limit", async ({ page, app }) => {
  app.uploads.limits.fileBytes = 1024 * 1024;
  await choose(page, { "a.eml": mail().padEnd(2 * 1024 * 1024, "a") });
  assert.match(await page.getByText("too large").innerText(), /may be 1 MiB/);
});

browserTest("a page that was left before its code arrived does not render", async ({ page }) => {
  const { promise: isLeft, resolve: leave } = Promise.withResolvers<void>();
  await page.route(/keys\/page\.js/, (route) => isLeft.then(() => route.continue()));
  await Promise.all([page.waitForRequest(/keys\/page\.js/), page.getByRole("link", { name: "Keys" }).click()]);
  await page.getByRole("link", { name: "Analyse" }).click();
  await page.locator(".desk").waitFor();
  const calls: string[] = [];
  page.on("request", (request) => request.url().includes("/v1/") && calls.push(new URL(request.url()).pathname));
  leave();
  await page.evaluate(`import("/web/keys/page.js").then(() => {})`);
  await choose(page, { "a.eml": mail() });
  await page.getByRole("article").waitFor();
  assert.deepEqual(calls, ["/v1/eml/analyze"]);
});

browserTest("headers alone do not look clean in the queue", async ({ page }) => {
  await choose(page, { "bare.eml": "From: a@a.example\r\nSubject: Bare\r\n" });
  await analysed(page, 1);
  assert.match(await row(page, "Bare").innerText(), /^Partly read/);
});
