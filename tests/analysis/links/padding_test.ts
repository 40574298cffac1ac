import assert from "node:assert/strict";
import { Omissions } from "../../../analysis/common/omissions.ts";
import { findTextLinks, MENTIONS } from "../../../analysis/links/mod.ts";
import { analyse } from "../../support/analyse.ts";
import { mail } from "../../support/mail.ts";
import { inventory, judge } from "./inventory.ts";

const PADDING = "x".repeat(100_000);

for (
  const [name, found, host, excessive] of [
    ["user name", { raw: `https://${PADDING}@bad.example/a.exe` }, "bad.example", true],
    ["path", { raw: `https://bad.example/${PADDING}/a.exe` }, "bad.example", true],
    ["base", { raw: "/a.exe", base: `https://${PADDING}@bad.example/` }, "bad.example", true],
    ["data: file", { raw: `data:text/html,${PADDING}/a.exe` }, "", false],
  ] as const
) {
  Deno.test(`both ends of a URL with a very long ${name} are judged`, () => {
    const omissions = new Omissions();
    const [{ url }] = inventory([{ ...found, source: "href" }], omissions);
    assert.deepEqual([url.hostname, url.pathname.slice(-6)], [host, "/a.exe"]);
    assert.ok(url.href.length <= 65_536);
    assert.equal(omissions.list.some((omission) => omission.excessive), excessive);
  });
}

for (
  const [name, text] of [
    ["wide spaces", `${"\u2003".repeat(20_000)}bank.example`],
    ["invisible characters", `ba${"\u200b".repeat(20_000)}nk.example`],
    ["combining marks", `bank.example/a${"\u0301\u0316".repeat(4000)}`],
  ]
) {
  Deno.test(`${name} in an anchor's text do not hide what it shows`, () => {
    const { link, shownHosts } = judge("https://bad.example/", text);
    assert.deepEqual([link.flags[0], shownHosts], ["deceptive", ["bank.example"]]);
  });
}

Deno.test("a link in brackets ends there, however many doubtful links come first", () => {
  const text = `${`https://a.example/${"x".repeat(1000)}! `.repeat(300)}[Open](https://bad.example/a.exe)now`;
  assert.equal(findTextLinks(text).at(-1)!.raw, "https://bad.example/a.exe");
});

Deno.test("each of many links in one long run is found", () => {
  const links = findTextLinks("(https://a.example/x)".repeat(5000));
  assert.deepEqual([links.length, new Set(links.map(({ raw }) => raw))], [5000, new Set(["https://a.example/x"])]);
});

Deno.test("a relative link is judged after many others", () => {
  const raws = [...Array.from({ length: 2500 }, (_, i) => `p${i}`), "a.exe"];
  const links = inventory(raws.map((raw) => ({ raw, source: "href", base: "https://a.example/" })));
  assert.equal(links.at(-1)!.link.url, "https://a.example/a.exe");
});

Deno.test("an attached message cannot spend the links of the message around it", () => {
  const content = mail({ text: "https://a.example/ ".repeat(MENTIONS.amount + 1) });
  const { links } = analyse({
    text: "https://own.example/",
    files: [{ name: "a.eml", type: "message/rfc822", content }],
  });
  assert.deepEqual(links.map(({ host }) => host), ["own.example"]);
});
