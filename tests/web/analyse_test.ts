/// <reference lib="dom" />
import assert from "node:assert/strict";
import { browserTest } from "../support/browser.ts";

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
