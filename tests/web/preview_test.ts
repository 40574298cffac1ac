/// <reference lib="dom" />
import assert from "node:assert/strict";
import { assertAccessible, browserTest } from "../support/browser.ts";
import { mail } from "../support/mail.ts";
import { GIF, GIF_URL, withPictures } from "../support/pictures.ts";
import { showPreview } from "../support/preview.ts";

const WRAPPED = "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Flure.example%2Fin";
const LURE = `<style><!-- h1 { color: rgb(1, 2, 3); background: url("cid:logo") } --></style>
  <h1 style="font-size: 31px">Mailbox notice</h1>
  <img src="cid:logo" name="write" alt="Logo"><img src="https://pictures.example/a.png" alt="Banner" width="200" height="40">
  <p>Good morning.</p><p>Please <b>verify your password</b> at bank.example now to keep your account.</p>
  <a href="${WRAPPED}">https://bank.example/</a> <a href="mailto:help@lure.example">Write to us</a>
  <form action="https://lure.example/post"><input type="password" name="nodeType"></form>${"<br>".repeat(20)}`;

browserTest("the preview shows styles, pictures, evidence and where links lead", async (given) => {
  const { page } = given, frame = await showPreview(given, withPictures(LURE, { logo: GIF }));
  const look = await frame.locator("h1").evaluate((title) => {
    const { color, fontSize, backgroundImage } = getComputedStyle(title);
    return [color, fontSize, backgroundImage];
  });
  assert.deepEqual(look, ["rgb(1, 2, 3)", "31px", `url("${GIF_URL}")`]);
  const width = await frame.getByAltText("Logo").evaluate((image: HTMLImageElement) =>
    image.decode().then(() => image.naturalWidth)
  );
  assert.equal(width, 1);
  assert.equal(await frame.getByAltText("Banner").getAttribute("title"), "Picture not loaded — Banner");
  await page.getByText("Pictures not loaded: 1.").waitFor();
  assert.equal(await frame.locator("input").isDisabled(), true);
  const marked = (await frame.locator("mark").allTextContents()).join(" ");
  assert.match(marked, /Please verify your password at bank\.example now to keep your account/);
  assert.doesNotMatch(marked, /Good morning/);

  const bar = page.getByRole("status", { name: "Link destination" });
  await frame.getByRole("link", { name: "bank.example" }).hover();
  await bar.getByText("hxxps://lure[.]example/in", { exact: true }).waitFor();
  await frame.getByRole("link", { name: "bank.example" }).focus();
  await page.keyboard.press("Tab");
  await bar.getByText("mailto[:]help[@]lure[.]example").waitFor();
  await page.getByText("Links in this message (2)").click();
  await page.getByRole("listitem").getByText("lure[.]example", { exact: true }).waitFor();
  await assertAccessible(page);
});

browserTest("the preview shows plain text as written, and stays inside its frame", async (given) => {
  const { page } = given, text = `Read <b>more</b>... & see https://a.example/x?a=1&b="2".`;
  const html = `<div style="position: fixed; inset: -999px; z-index: 2147483647; background: red">Cover</div>`;
  const frame = await showPreview(given, mail({ text, html }));
  await frame.getByText("Cover").waitFor();
  // A click fails on a button that something covers.
  await page.getByRole("button", { name: "Plain text" }).click();
  await frame.getByRole("link").hover();
  assert.equal((await frame.locator("body").textContent())!.trim(), text);
  await page.getByRole("status", { name: "Link destination" }).getByText("a[.]example", { exact: true }).waitFor();

  await page.locator(".preview").evaluate((preview) => preview.parentElement!.append(preview));
  await frame.getByText("Read <b>more").waitFor();
});

browserTest("the preview cuts a body that would freeze the page, and says so", async (given) => {
  const numbered = (count: number, write: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => write(index)).join("");
  const copied = `<p>${numbered(150, (index) => `<b id=b${index}>`)}</p>${"<p>x</p>".repeat(20_000)}`;
  const notice = given.page.getByText("too large or too deeply nested");
  for (
    const [html, most] of [
      ["<div>".repeat(100_000), 200],
      ["<br>".repeat(200_000), 20_000],
      [copied, 20_000],
      [`<template>${copied}`, 20],
      [`<p ${numbered(50_000, (index) => `a${index} `)}>`, 20],
    ] as const
  ) {
    const frame = await showPreview(given, mail({ html: `<h1>Start</h1>${"<hr>".repeat(8)}${html}` }));
    await notice.waitFor();
    await frame.getByText("Start").waitFor();
    assert.ok(await frame.locator("body").evaluate((body) => body.querySelectorAll(":not(h1, hr)").length) <= most);
  }
  const frame = await showPreview(given, mail({ html: `<table>${"<tr><td><b>Item</b><td>1".repeat(2000)}` }));
  assert.equal(await frame.locator("tr").count(), 2000);
  assert.equal(await notice.count(), 0);
});
