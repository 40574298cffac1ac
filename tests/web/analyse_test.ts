/// <reference lib="dom" />
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { browserTest } from "../support/browser.ts";
import { mail } from "../support/mail.ts";

const MARKUP = "<img src=http://127.0.0.1:1/x onerror=alert(1)>";
const MAIL = `From: "${MARKUP}" <a@a.example>\nSubject: ${MARKUP}\u202e\nContent-Type: multipart/mixed; boundary=b\n
--b\nContent-Type: text/html\n\n<script>alert(1)</script><a href="https://b.example/">&lt;img src=x></a>
--b\nContent-Disposition: attachment; filename="${MARKUP}"\n\nhello\n--b--\n`;

browserTest("a dropped message's markup stays text", async ({ page, foreignRequests }) => {
  const dataTransfer = await page.evaluateHandle((mail) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([mail], "a.eml"));
    return transfer;
  }, MAIL);
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  assert.equal(await page.textContent(".verdict p"), `${MARKUP}[U+202E]`);
  assert.equal(await page.locator("main :is(img, script, a)").count(), 0);
  assert.deepEqual(foreignRequests, []);
});

const choose = (page, files: Record<string, string>) =>
  page.locator("input[type=file]").setInputFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: "message/rfc822", buffer: Buffer.from(text) })),
  );

browserTest("verification is asked for and shown", async ({ page, app }) => {
  const { body: json } = await app.analyze(mail());
  json.authentication.verified = { spf: { result: "fail", domain: "sender.example", reason: "Not listed." } };
  await page.route(/eml\/analyze/, (route) => route.fulfill({ json }));
  await page.getByLabel("Verify the sender").check();
  const [request] = await Promise.all([page.waitForRequest(/eml\/analyze/), choose(page, { "a.eml": mail() })]);
  assert.match(request.url(), /verify=true/);
  assert.match(await page.locator(".verified", { hasText: "Not listed." }).innerText(), /SPF failed\s+sender\.example/);
});

browserTest("a file that is too large is refused with the server's own limit", async ({ page, app }) => {
  app.uploads.limits.fileBytes = 1024 * 1024;
  await choose(page, { "a.eml": mail().padEnd(12 * 1024 * 1024, "a") });
  assert.match(await page.getByText("too large").innerText(), /may be 1 MiB/);
});

browserTest("a page that was left before its code arrived does not render", async ({ page }) => {
  const { promise: isLeft, resolve: leave } = Promise.withResolvers<void>();
  await page.route(/pages\/keys\.js/, (route) => isLeft.then(() => route.continue()));
  await Promise.all([page.waitForRequest(/pages\/keys\.js/), page.getByRole("link", { name: "Keys" }).click()]);
  await page.getByRole("link", { name: "Analyse" }).click();
  await page.locator(".drop").waitFor();
  const calls: string[] = [];
  page.on("request", (request) => request.url().includes("/v1/") && calls.push(new URL(request.url()).pathname));
  leave();
  await page.evaluate(`import(new URL("pages/keys.js", document.querySelector("script").src)).then(() => {})`);
  await choose(page, { "a.eml": mail() });
  await page.locator(".gist").waitFor();
  assert.deepEqual(calls, ["/v1/eml/analyze"]);
});
