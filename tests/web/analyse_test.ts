/// <reference lib="dom" />
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { lure } from "../analysis/present/support.ts";
import { browserTest } from "../support/browser.ts";
import { zip } from "../support/files/archives.ts";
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

browserTest("a pasted message is analysed, downloaded and copied from", async ({ page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByText("Paste a message").click();
  await page.getByLabel("Message source").fill(mail(lure({ url: "https://b.example/menu" })));
  await page.getByRole("button", { name: "Analyse", exact: true }).click();
  for (
    const [name, expected] of [
      ["Report", /^# Email analysis report/],
      ["JSON", /"object": "eml.analysis"/],
      ["STIX", /^\{\s+"type": "bundle"/],
      ["MISP", /^\{\s+"Event"/],
    ] as const
  ) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    assert.match(await Deno.readTextFile(await download.path()), expected);
  }
  await page.locator(".indicator", { hasText: "/menu" }).getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied").waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^hxxps.+b\[\.\]example\/menu$/);
});

browserTest("several files show their archives, attached messages and CVEs, past bad ones", async ({ page }) => {
  const inner = zip([{ name: "run.exe", content: "x".repeat(1500) }]);
  const files = [
    { name: "a.zip", content: zip([{ name: "docs/inner.zip", content: inner }, { name: "docs/note.txt" }]) },
    { name: "old.eml", content: mail({ headers: { Subject: "Forwarded" } }) },
  ];
  await choose(page, {
    "empty.eml": "",
    "photo.png": "\0\0\0",
    "full.eml": mail({ text: "About CVE-2026-0001", files }),
  });
  await page.locator("summary", { hasText: "full.eml" }).click();
  assert.equal(await page.getByRole("alert").count(), 2);
  assert.deepEqual(await page.locator(".tree .tree .mono").allTextContents(), ["inner.zip", "run.exe", "note.txt"]);
  assert.match(await page.innerText(".tree .tree .tree li"), /^run\.exe\s+1\.5\skB.*Risky/s);
  assert.equal(await page.getByText("SHA-256 · a.zip").count(), 1);
  await page.locator("summary", { hasText: "Forwarded" }).click();
  await page.locator(".verdict", { hasText: "Forwarded" }).waitFor();
  await page.getByRole("link", { name: "CVE-2026-0001" }).click();
  await page.getByRole("heading", { name: "CVE-2026-0001" }).waitFor();
});

for (
  const [lang, category, intent] of [
    ["en", "Credential phishing", "Sign in or verify"],
    ["fr", "Vol d’identifiants", "Se connecter ou vérifier"],
  ]
) {
  browserTest(
    `a result gives the summary, the category, the intents and the indicators in ${lang}`,
    async ({ page, app }) => {
      if (lang === "fr") await page.getByRole("button", { name: "Français" }).click();
      await choose(page, { "a.eml": mail(lure()) });
      const { body: { verdict, indicators } } = await app.analyze(mail(lure()), { query: `?lang=${lang}` });
      assert.equal(await page.textContent(".gist"), `${category} ${verdict.summary}`);
      assert.equal(await page.locator(".intent strong").first().textContent(), intent);
      assert.deepEqual(
        await page.locator(".indicator .mono").allTextContents(),
        indicators.map(({ defanged }) => defanged),
      );
      assert.equal(await page.locator(".observable button").count(), indicators.length);
    },
  );
}

browserTest("verification is asked for and shown", async ({ page, app }) => {
  const { body: json } = await app.analyze(mail());
  json.authentication.verified = { spf: { result: "fail", domain: "sender.example", reason: "Not listed." } };
  await page.route(/eml\/analyze/, (route) => route.fulfill({ json }));
  await page.getByLabel("Verify the sender").check();
  const [request] = await Promise.all([page.waitForRequest(/eml\/analyze/), choose(page, { "a.eml": mail() })]);
  assert.match(request.url(), /verify=true/);
  assert.match(await page.locator("tr", { hasText: "Not listed." }).innerText(), /SPF fail\s+sender\.example/);
});

browserTest("in French, the verdict and the labels are French", async ({ page, app }) => {
  const message = mail({ html: '<a href="http://192.0.2.1/">menu</a>' });
  await page.getByRole("button", { name: "Français" }).click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByText("Choisir des fichiers").press("Enter"),
  ]);
  await chooser.setFiles({ name: "a.eml", mimeType: "message/rfc822", buffer: Buffer.from(message) });
  assert.equal(await page.inputValue("input[type=file]"), "", "the same file can be chosen again");
  const { body } = await app.analyze(message, { query: "?lang=fr" });
  assert.equal(await page.textContent(".verdict h1"), body.verdict.label);
  for (const text of ["Auteur", "Adresse IP", "Dangereux"]) {
    assert.ok(await page.getByText(text, { exact: true }).count(), text);
  }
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
