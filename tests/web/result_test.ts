/// <reference lib="dom" />
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { OBSERVATION_IDS } from "../../analysis/observe/mod.ts";
import { SECTIONS } from "../../analysis/vocabulary.ts";
import { lure, LURE_URL, reportOf } from "../analysis/present/support.ts";
import { assertAccessible, assertFitsWidth, browserTest } from "../support/browser.ts";
import { zip } from "../support/files/archives.ts";
import { buildPdf } from "../support/files/pdf.ts";
import { mail } from "../support/mail.ts";

/** Puts the result of `message` in place of the page's content, and gives its analysis. */
async function show({ page, app }, message: string, { lang = "en", name = "a.eml", edit = (_analysis) => {} } = {}) {
  const { body: analysis } = await app.analyze(message, { query: `?lang=${lang}&include=${SECTIONS}` });
  edit(analysis);
  await page.locator("input[type=file], .result").first().waitFor({ state: "attached" });
  await page.evaluate(async ({ analysis, name, lang }) => {
    localStorage.setItem("lang", lang);
    const { renderResult } = await import(`${location.origin}/web/result/result.js`);
    document.querySelector("main").replaceChildren(renderResult(analysis, { name }));
  }, { analysis, name, lang });
  return analysis;
}

/** Opens a folded part, and gives its content. */
async function unfold(page, title: string | RegExp) {
  const summary = page.locator("summary", { hasText: title }).first();
  await summary.click();
  const content = summary.locator("+ .result-folded");
  await content.waitFor();
  return content;
}

const fact = (scope, name: string) => scope.locator(`dt:text-is("${name}") + dd`).first().innerText();
const MARKUP = "<img src=http://127.0.0.1:1/x onerror=alert(1)>";
const FAILED = "Authentication-Results: mx.recipient.example; spf=fail smtp.mailfrom=paypa1.example; dkim=none; " +
  "dmarc=fail (p=reject) header.from=paypa1.example";
const RECEIVED = "Received: from out.paypa1.example ([8.8.4.4]) by mx.recipient.example; 6 Oct 2026 09:00:05 +0000";
const PDF = buildPdf();
const ARCHIVE = zip([{ name: "docs/note.txt" }, {
  name: "docs/inner.zip",
  content: zip([{ name: "run.exe", content: "x".repeat(1500) }]),
}]);
const FULL = {
  top: [FAILED, RECEIVED],
  ...lure({
    headers: { Cc: "Noor Vale <noor@recipient.example>" },
    more: '<p>CVE-2026-0001</p><a href="http://192.0.2.1/">Read more...</a>',
    files: [{ name: "bill.pdf", content: PDF }, { name: "a.zip", content: ARCHIVE }],
  }),
};

browserTest("a result opens with what to do, which can be copied and exported", async (given) => {
  const { page } = given;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const { verdict, advice, indicators } = await show(given, mail(lure()), { name: "inbox/Odd mail.eml" });
  assert.equal(await page.textContent(".gist"), `Credential phishing ${verdict.summary}`);
  assert.deepEqual((await page.locator(".result h3").allTextContents()).slice(0, 3), [
    "What to do",
    "Indicators to block",
    "Reply for the reporter",
  ]);
  assert.deepEqual(
    await page.locator(".advice li").evaluateAll((steps) => steps.map((step) => step.firstChild.textContent)),
    advice.actions.map(({ label }) => label),
  );
  const defanged = indicators.map(({ defanged }) => defanged);
  assert.deepEqual(await page.locator(".indicator .mono").allTextContents(), defanged);
  for (
    const [name, expected] of [
      ["Copy", defanged[0]],
      ["Copy all, defanged", defanged.join("\n")],
      ["Copy all, plain", indicators.map(({ value }) => value).join("\n")],
      ["Copy the reply", advice.reply],
    ]
  ) {
    await page.getByRole("button", { name, exact: true }).first().click();
    // The page asks for the write in the click itself, so this read comes after it.
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), expected);
  }
  for (
    const [name, file, expected] of [
      ["Report", "Odd mail.md", /^# Email analysis report/],
      ["JSON", "Odd mail.json", /"object": "eml.analysis"/],
      ["STIX", "Odd mail.stix.json", /^\{\s+"type": "bundle"/],
      ["MISP", "Odd mail.misp.json", /^\{\s+"Event"/],
    ] as const
  ) {
    const button = page.getByRole("button", { name, exact: true });
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    assert.equal(download.suggestedFilename(), file);
    assert.match(await Deno.readTextFile(await download.path()), expected);
  }
});

browserTest("a result shows what the message holds", async (given) => {
  const { page } = given;
  const { observables } = await show(given, mail(FULL), {
    edit: ({ authentication }) => {
      authentication.verified = { spf: { result: "fail", domain: "sender.example", reason: "Not listed." } };
    },
  });

  // Cc has its own line, and times have a zone.
  assert.equal(await fact(page, "To"), "Ivo Tern ivo@recipient.example");
  assert.equal(await fact(page, "Cc"), "Noor Vale noor@recipient.example");
  assert.match(await fact(page, "Date"), /2026.*\d:\d\d.*\b[A-Z]{3,4}\b/);
  assert.match(await (await unfold(page, "Route")).innerText(), /2026.*\d:\d\d.*\b[A-Z]{3,4}\b/);

  // Only the addresses in a link's text are defanged.
  assert.deepEqual((await page.locator(".link .shown").allTextContents()).sort(), [
    "Read more...",
    "www[.]paypal[.]com",
  ]);

  // Attachments have digests, findings in words, and their worst first.
  assert.deepEqual(await page.locator(".attachment strong").allTextContents(), ["a.zip", "bill.pdf"]);
  const pdf = page.locator(".attachment", { hasText: "bill.pdf" });
  assert.deepEqual(await pdf.locator(".finding").allTextContents(), ["This PDF has a single page."]);
  for (const [name, algorithm] of [["SHA-256", "sha256"], ["SHA-1", "sha1"], ["MD5", "md5"]]) {
    assert.equal(await fact(pdf, name), createHash(algorithm).update(PDF).digest("hex"));
  }
  const members = (await unfold(page, "Files inside (3)")).locator(".member");
  assert.match(await members.first().innerText(), /^docs\/inner\.zip\/run\.exe\s+1\.5\skB.*Risky type/s);

  // A long list is built when opened, worst first, and the rest on demand.
  assert.equal(await page.locator("details:not([open]) > :not(summary)").count(), 0);
  const list = await unfold(page, "Observables");
  assert.deepEqual(await list.locator(".observable").count(), 8);
  await list.getByRole("button", { name: `Show ${observables.total - 8} more` }).click();
  await list.locator(".observable").nth(observables.total - 1).waitFor();
  const risks = await list.locator(".observable").evaluateAll((rows) =>
    rows.map((row) => row.querySelector(".badge")?.textContent ?? "")
  );
  assert.deepEqual(risks.filter((risk, index) => risk !== risks[index - 1]), ["Dangerous", "Note", ""]);

  // Checks over DNS and related CVEs are shown.
  assert.match(await page.innerText(".verified"), /SPF failed\s+sender\.example\s+Not listed\./);
  assert.equal(await page.getByRole("link", { name: "CVE-2026-0001" }).getAttribute("href"), "#/cve/CVE-2026-0001");

  // It is accessible, light and dark.
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await assertAccessible(page);
  }

  // At 390 px nothing overflows and no figure breaks.
  await page.setViewportSize({ width: 390, height: 800 });
  await assertFitsWidth(page);
  const lines = await page.locator(".result :is(.gauge, .figure, .badge)").evaluateAll((figures) =>
    figures.map((figure) => {
      const range = document.createRange();
      range.selectNodeContents(figure);
      return range.getClientRects().length;
    })
  );
  assert.deepEqual([...new Set(lines)], [1]);
});

browserTest("Links and Observables give a URL the same risk", async (given) => {
  const { page } = given;
  for (
    const [message, url, risk] of [
      [{ html: '<a href="http://192.0.2.1/menu">The menu</a>' }, "/menu", "Note"],
      [lure(), new URL(LURE_URL).pathname, "Dangerous"],
    ] as const
  ) {
    await show(given, mail(message));
    await unfold(page, "Observables");
    assert.deepEqual(await page.locator(".observable", { hasText: url }).locator(".badge").allTextContents(), [
      risk,
      risk,
    ]);
  }
});

browserTest("a message's markup stays text in its result", async (given) => {
  const { page, foreignRequests } = given;
  await show(
    given,
    mail({
      headers: { From: `"${MARKUP}" <a@a.example>`, Subject: `${MARKUP}\u202e` },
      html: '<script>alert(1)</script><a href="https://b.example/">&lt;img src=x></a>',
      files: [{ name: MARKUP, content: "hello" }],
    }),
  );
  await unfold(page, "Headers");
  assert.equal(await page.textContent(".verdict p"), `${MARKUP}[U+202E]`);
  assert.equal(await page.locator(".result :is(img, script, a)").count(), 0);
  assert.deepEqual(foreignRequests, []);
});

browserTest("a reported message comes first, with its grounds, and the outer one after it", async (given) => {
  const { page } = given;
  const { attached_messages: [inner] } = await show(
    given,
    mail(reportOf(lure({ headers: { Subject: "Last notice" } }))),
  );
  assert.equal(await page.textContent(".verdict p"), "Last notice");
  assert.equal(await page.innerText(".reporter"), "Reported by Ivo Tern ivo@recipient.example Attached");
  assert.equal(await fact(page, "From"), "PayPal alert@paypa1.example");
  assert.deepEqual(
    await page.locator(".signal strong").allTextContents(),
    inner.verdict.signals.map(({ label }) => label),
  );
  assert.equal(await page.locator(".signal .mono").first().textContent(), inner.verdict.signals[0].evidence[0]);
  const observations = await unfold(page, "Observations");
  assert.match(
    await observations.innerText(),
    /Read in what the sender wrote.*The display name is a brand’s\s+.*PayPal/s,
  );
  assert.equal(await page.locator("iframe").count(), 0);
  const preview = await unfold(page, "as its reader saw it");
  await preview.frameLocator("iframe").getByText("Your password expires today").waitFor();
  const outer = await unfold(page, "The outer message");
  assert.equal(await fact(outer, "From"), "Ivo Tern ivo@recipient.example");
  assert.equal(await outer.getByText("Messages inside").count(), 0);
  await assertAccessible(page);

  await show(
    given,
    mail({ ...lure(), files: [{ name: "old.eml", content: mail({ headers: { Subject: "Minutes" } }) }] }),
  );
  assert.equal(await page.locator(".reporter").count(), 0);
  assert.equal(await (await unfold(page, "Minutes")).locator(".verdict p").textContent(), "Minutes");
});

browserTest("a French result holds no id", async (given) => {
  const { page } = given;
  const { verdict, explain } = await show(given, mail(FULL), {
    lang: "fr",
    edit: ({ explain }) => {
      explain.observations = OBSERVATION_IDS.map((id) => ({ id, basis: "sender", evidence: [] }));
      explain.suppressed = [
        explain.suppressed.find(({ id }) => id === "dmarc_fail"),
        { id: "lure_payment_change", reason: "Épargné par sender_colleague" },
      ];
    },
  });
  assert.equal(await page.textContent(".verdict h2"), verdict.label);
  assert.equal(await page.textContent(".gist .badge"), "Logiciel malveillant");
  assert.equal(await page.locator(".intent strong").first().textContent(), "Se connecter ou vérifier");
  for (const title of ["Observations", "Signaux non comptés", "Fichiers contenus", "Trajet", "Observables"]) {
    await unfold(page, title);
  }
  const labels = await page.locator(".observation").allTextContents();
  assert.equal(labels.filter(Boolean).length, explain.observations.length);
  await page.locator(".suppressed").first().waitFor();
  const [twin, spared] = await page.locator(".suppressed").allInnerTexts();
  const paid = verdict.signals.find(({ id }) => id === "dmarc_fail_enforced").label;
  assert.match(twin, /^.*DMARC.*\n/);
  assert.ok(twin.endsWith(`compté comme «\u00a0${paid}\u00a0»`), twin);
  assert.match(spared, /^.+\nÉpargné par «\sL’expéditeur est un collègue\s»$/);
  // What is quoted from the message keeps its own language.
  const words = await page.locator(".result").evaluate((result: HTMLElement) => {
    for (const quoted of result.querySelectorAll(".mono, .shown, .gist, .verdict p")) quoted.remove();
    return result.innerText;
  });
  assert.doesNotMatch(
    words,
    /[a-z]_[a-z]|\b(?:fail|none|href|body|sender|from|deceptive|external|warning|credentials)\b/,
  );
  for (const text of ["Auteur", "Adresse IP", "Dangereux", "SPF en échec"]) assert.ok(words.includes(text), text);
});

browserTest("a message that was not all read does not look clean", async (given) => {
  const { page } = given;
  const headersOnly = "From: mara@sender.example\r\nTo: ivo@recipient.example\r\nSubject: Notes\r\n";
  const russian = "Добрый день, встреча переносится на четверг, повестка остаётся прежней. ".repeat(4);
  for (
    const [message, warning] of [
      [headersOnly, /headers and no body/],
      [mail({ text: russian }), /language that is not read/],
      [mail(reportOf({ text: russian })), /language that is not read/],
    ] as const
  ) {
    const { verdict } = await show(given, message);
    assert.equal(verdict.level, "low");
    assert.equal(await page.textContent(".verdict h2"), "Not fully analysed");
    assert.match(await page.innerText(".unread"), warning);
    assert.equal(await page.locator(".verdict.low").count(), 0);
  }
  await assertAccessible(page);
  await show(given, mail());
  assert.equal(await page.textContent(".verdict.low h2"), "Low suspicion");
  assert.equal(await page.locator(".unread").count(), 0);
});

browserTest("Block and Allow propose the reported message's values, not the reporter's", async (given) => {
  await show(given, mail(reportOf(lure())));
  // Both are pressed in one turn, before the first leads to the Policy page.
  const [block, allow] = await given.page.getByRole("button", { name: /^(?:Block|Allow sender)…$/ }).evaluateAll(
    async (buttons: HTMLElement[]) => {
      const { draft } = await import(`${location.origin}/web/policy/draft.js`);
      return buttons.map((button) => {
        button.click();
        return draft.proposal;
      });
    },
  );
  assert.deepEqual(block.block.urls, [LURE_URL]);
  assert.doesNotMatch(JSON.stringify(block), /recipient/);
  assert.deepEqual(allow, { allow: ["alert@paypa1.example"] });
});
