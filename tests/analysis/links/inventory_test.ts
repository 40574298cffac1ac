import assert from "node:assert/strict";
import { Omissions } from "../../../analysis/common/omissions.ts";
import { inventory, judge, linksOf, safeLink } from "./inventory.ts";

function a(href: string, text = "Open") {
  return `<a href="${href}">${text}</a>`;
}

for (
  const [flag, hit, miss] of [
    ["deceptive", a("https://b.example", "www.a.example"), a("https://x.a.example", "https://a.example/")],
    ["deceptive", a("https://b.example", "ba<b>nk</b>\u200b.com"), a("https://b.example", "report.pdf")],
    ["deceptive", a("https://b.example/?u=https://c.example", "a.example"), a("https://b.example", "notes.zip")],
    [
      "deceptive",
      a("https://b.example/?u=a.example", "a.example"),
      a("https://b.example/?u=https://a.example", "a.example"),
    ],
    [
      "deceptive",
      a("https://b.example/a.example", "a.example"),
      a("https://b.example/1/https%3A%2F%2Fa.example", "a.example"),
    ],
    ["deceptive", a("https://b.example", "192.0.2.1"), a("https://b.example", "2.0")],
    ["deceptive", a(safeLink("https://b.example"), "a.example"), a("https://a.example", safeLink("https://a.example"))],
    ["userinfo", a("https://a.example@b.example"), a("https://b.example/@me")],
    ["ip", a("https://[2001:db8::1]/"), a("https://1.2.3.4.example")],
    ["punycode", a("https://bücher.example"), a("https://a.example/xn--a")],
    ["form", '<form action="https://a.example">', `<form>${a("https://a.example")}`],
    ["shortener", a("https://bit.ly/x"), a("https://youtu.be/x")],
    ["redirect", a("https://a.example/?u=https://b.example"), a("https://a.example/?u=httpd")],
    ["suspiciousTld", a("https://a.top"), a("https://top.example/a.zip")],
    ["port", a("https://a.example:8443"), a("https://a.example:443")],
    ["http", a(safeLink("http://a.example")), a("https://a.example")],
    ["tracking", "<img src=//a.example width=1 height=1>", "<img src=//a.example width=600 height=1>"],
    ["external", a("https://a.example"), a(safeLink("https://www.sender.example"))],
  ] as const
) {
  Deno.test(`${flag} flags ${hit.slice(0, 70)} and spares its near miss`, () => {
    assert.deepEqual([hit, miss].map((html) => linksOf(html)[0].flags.includes(flag)), [true, false]);
  });
}

for (
  const [raw, host, disguised = false] of [
    ["http://3221225985/", "192.0.2.1", true],
    ["http://0xC0.0.2.1/", "192.0.2.1", true],
    ["http://0300.0.2.1/192.0.2.1", "192.0.2.1", true],
    ["http://192.0.2.1:81/", "192.0.2.1"],
    ["https://a.example@b.example/", "b.example"],
    ["https://a.example\\@b.example/", "a.example"],
    ["https:/a.example/x", "a.example"],
    ["https:a.example", "a.example"],
    ["ht\ttps://a.exam\u00adple\n/", "a.example"],
    ["https://ａ。example/", "a.example"],
    ["https://a.example./", "a.example"],
    ["www.a.example/x", "www.a.example"],
    ["\\\\a.example\\share", "a.example"],
  ] as [string, string, boolean?][]
) {
  Deno.test(`${JSON.stringify(raw)} leads to ${host}`, () => {
    const { link, disguisedIp } = judge(raw);
    assert.deepEqual([link.host, disguisedIp], [host, disguised]);
  });
}

for (const raw of ["javascript:go()", "data:text/html,x", "file://a.example/x", "ms-msdt:/id", "search-ms:query=x"]) {
  Deno.test(`${raw} is listed as dangerous`, () => assert.equal(judge(raw).dangerousScheme, true));
}

for (
  const raw of ["cid:1", "#top", "data:image/png,x", "mailto:a@a.example", "tel:1", "javascript:void(0)", "a.html"]
) {
  Deno.test(`${raw} is not a link`, () => assert.equal(judge(raw), undefined));
}

Deno.test("URLs keep quotes, tags and &amp;, and repeat: one clean entry each", () => {
  const links = linksOf(`${a("https://a.example/?x=1&amp;y=2")}<p>"https://a.example/?x=1&amp;y=2"</p>`);
  assert.deepEqual(links.map(({ url, sources, occurrences }) => [url, sources, occurrences]), [
    ["https://a.example/?x=1&y=2", ["href", "text"], 2],
  ]);
});

Deno.test("A link around an image is missed: listed, with no displayed text", () => {
  const [link] = linksOf(a("https://a.example/", '<img src="cid:1" alt="Logo">'));
  assert.deepEqual([link.url, link.displayed_texts], ["https://a.example/", []]);
});

Deno.test("Safe Links URLs are marked as fraud: unwrap, then compare", () => {
  assert.equal(judge(safeLink("https://sender.example/"), "sender.example").link.risk, "none");
});

Deno.test("A newsletter's tracked link is called phishing: the flag stays, with the tracker named", () => {
  const { link, opaque, shownHosts } = judge("https://x.list-manage.com/track/click?u=1", "sender.example");
  assert.deepEqual([link.flags, opaque?.kind, shownHosts], [["deceptive", "external"], "tracker", ["sender.example"]]);
});

for (
  const [name, count, padding, excessive] of [
    ["one host", 1200, (i: number) => `https://pad.example/${i}`, false],
    ["riskier hosts", 7000, (i: number) => `https://me@pad${i}.example/`, true],
    ["long URLs", 400, (i: number) => `https://pad.example/${i}/${"x".repeat(9000)}`, false],
  ] as const
) {
  Deno.test(`padding with ${name} hides no link, wherever it stands`, () => {
    for (const position of [0, count / 2, count]) {
      const raws = Array.from({ length: count }, (_, i) => padding(i)).toSpliced(position, 0, "https://bad.example/");
      const omissions = new Omissions();
      const links = inventory(raws.map((raw) => ({ raw, source: "href" })), omissions).map(({ link }) => link);
      assert.ok(links.some(({ host }) => host === "bad.example"));
      assert.ok(links.length <= 1000 && JSON.stringify(links).length < 1_500_000);
      assert.equal(omissions.list[0].excessive, excessive);
    }
  });
}

Deno.test("padding with displayed texts does not hide the deceptive one", () => {
  const texts = [...Array.from({ length: 40 }, (_, i) => `Item ${i}`), "bank.example"];
  const [{ link }] = inventory(texts.map((text) => ({ raw: "https://a.example", source: "href", text })));
  assert.deepEqual([link.displayed_texts.length, link.displayed_texts.at(-1)], [25, "bank.example"]);
});

Deno.test("redirects nested past the limit are noted as excessive", () => {
  const omissions = new Omissions();
  const [{ chain }] = inventory([{ raw: "https://a.example/?u=".repeat(20), source: "href" }], omissions);
  assert.deepEqual([chain.length, omissions.list[0].excessive], [8, true]);
});
