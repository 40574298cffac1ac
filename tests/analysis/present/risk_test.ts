import assert from "node:assert/strict";
import { rateObservables } from "../../../analysis/present/mod.ts";
import { analyse } from "../../support/analyse.ts";
import { mail } from "../../support/mail.ts";
import { lure, LURE_URL } from "./support.ts";

const all = ({ urls, domains, ips, emails, hashes }) => [...urls, ...domains, ...ips, ...emails, ...hashes];
const rated = (observables, wanted) => all(observables).filter(({ risk }) => risk === wanted).map(({ value }) => value);
const PROGRAM = { name: "a.pdf.exe" };

for (
  const [name, message] of [
    ["a lure", lure({ files: [PROGRAM], more: '<img src="http://pictures.example:81/a.png">' })],
    ["an attached lure", { files: [{ name: "old.eml", content: mail(lure({ files: [PROGRAM] })) }] }],
  ]
) {
  Deno.test(`in ${name}, the indicators and the other digests of their files are dangerous, and nothing else`, () => {
    const { observables, indicators, attachments, attached_messages: [inner] } = analyse(message);
    const [{ md5, sha1, sha256 }] = inner?.attachments ?? attachments;
    const values = indicators.map(({ value }) => value);
    assert.ok(values.includes(LURE_URL) && values.includes(sha256));
    assert.deepEqual(rated(observables, "danger").sort(), [...values, md5, sha1].sort());
    assert.deepEqual(rated(observables, "warning"), []);
  });
}

Deno.test("a flagged link in a low message keeps its risk, and its observable is only info", () => {
  const { verdict, links, observables } = analyse({ text: "The minutes are at http://wiki.sender.example/minutes" });
  assert.deepEqual([verdict.level, links[0].risk, observables.urls[0].risk], ["low", "warning", "info"]);
});

Deno.test("trimming drops no indicator", () => {
  const more = Array.from({ length: 300 }, (_, n) => `<img src="http://192.0.2.1:81/${n}/${"a".repeat(900)}">`);
  const message = lure();
  const content = mail({ ...message, html: more.join("") + message.html.replace("www.paypal.com", "Sign in") });
  const [{ observables, links }] = analyse({ files: [{ name: "old.eml", content }] }).attached_messages;
  assert.ok(!links.some(({ url }) => url === LURE_URL), "the images outrank it");
  assert.partialDeepStrictEqual(observables.urls.at(-1), { value: LURE_URL, context: ["href"], risk: "danger" });
  assert.equal(observables.total, all(observables).length);
});

Deno.test("an indicator that was not listed is added, as a warning when the verdict is moderate", () => {
  const none = { urls: [], domains: [], ips: [], emails: [], hashes: [], total: 0 }, sha256 = "ab".repeat(32);
  const observables = rateObservables(none, {
    level: "moderate",
    indicators: [
      { type: "domain", value: "a.example", defanged: "a[.]example" },
      { type: "sha256", value: sha256, defanged: sha256 },
      { type: "phone", value: "+12025550143", defanged: "+12025550143" },
    ],
    untrimmed: none,
    attachments: [{ sha256: "cd".repeat(32), entries: [{ name: "docs/a.doc", sha256 }] }],
    attached: [],
  });
  assert.deepEqual(observables, {
    ...none,
    domains: [{ value: "a.example", defanged: "a[.]example", context: ["indicator"], risk: "warning" }],
    hashes: [{ value: sha256, algorithm: "sha256", file: "docs/a.doc", risk: "warning" }],
    total: 2,
  });
});

Deno.test("attached messages full of long indicators keep the response under 5 MB", () => {
  const links = (k) =>
    Array.from(
      { length: 100 },
      (_, n) => `<a href="https://h${n}x${k}.example/${"a".repeat(1980)}.pdf.exe">Open</a>`,
    );
  const files = Array.from(
    { length: 10 },
    (_, k) => ({ name: `${k}.eml`, content: mail(lure({ more: links(k).join("") })) }),
  );
  const analysis = analyse({ files });
  assert.ok(JSON.stringify(analysis).length < 5_000_000);
  const { length } = analysis.indicators.map(({ value }) => value).join("");
  assert.ok(length > 20_000 && length <= 30_000, `${length}`);
});
