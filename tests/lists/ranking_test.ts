import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { buildEstablishedTable, EstablishedDomains } from "../../analysis/policy/established.ts";
import { buildTable, HashTable } from "../../analysis/policy/hash_table.ts";
import { readRanking } from "../../lists/ranking.ts";
import { majestic, sites, tranco } from "../support/rankings.ts";

const SITES = sites(1200);
const CSV = Buffer.from(tranco(SITES));
const ZIP = zipSync({ "top.csv": CSV });

function read(content) {
  const bytes = Buffer.from(content);
  return readRanking((async function* () {
    for (let at = 0; at < bytes.length; at += 97) yield bytes.subarray(at, at + 97);
  })());
}

async function ranksOf(content, names) {
  const domains = new EstablishedDomains(buildTable((await read(content)).entries, new Date()));
  return names.map((name) => domains.rankOf(name));
}

const FORMS = {
  "Tranco's CSV": CSV,
  "Majestic's CSV": majestic(SITES),
  "one domain a line": `# Best first\n\n${SITES.join("\n")}`,
  "gzip": gzipSync(CSV),
  "zip": ZIP,
  "UTF-16": Buffer.from(`\uFEFF${CSV}`, "utf16le"),
  "a stored zip": zipSync({ "top.csv": CSV }, { level: 0 }),
  "a zip made on macOS": zipSync({ "lists": { "top.csv": CSV }, "__MACOSX/lists/._top.csv": Buffer.from("\0") }),
  "a byte order mark, capitals and CR": `\uFEFF${majestic(SITES).toUpperCase().replaceAll("\n", "\r")}`,
  "semicolons under a title": `Top sites;;\n;;\n${majestic(SITES).replaceAll(",", ";")}`,
  "quoted cells in another order, sorted by name": `"Domain","Rank"\n` +
    SITES.map((site, at) => `"${site}","${(at + 1).toLocaleString("en")}"\n`).sort().join(""),
};

for (const [name, content] of Object.entries(FORMS)) {
  Deno.test(`a ranking is read from ${name}`, async () => {
    assert.deepEqual((await read(content)).entries, new HashTable(buildEstablishedTable(SITES)).entries);
  });
}

const FAULTS = {
  "nothing": ["", /empty/],
  "a header alone": [majestic([]), /ranks no domain/],
  "a web page": ["<!DOCTYPE html>\n<p>\nsite.example\n", /HTML/],
  "a hosts file": ["0.0.0.0 bad.example\n0.0.0.0 worse.example\n", /2 of 2 rows.*line 1/],
  "UTF-16 with no mark": [Buffer.from(`${CSV}`, "utf16le"), /not text in UTF-8/],
  "rows that turn to noise": [CSV + "no row\n".repeat(20), /20 of 1220 rows.*line 1201, "no row"/],
  "an endless line": ["a".repeat(5000), /longer than 4096/],
  "a cut domain": [CSV.subarray(0, -10), /cut short, in line 1200/],
  "a cut row": [majestic(SITES).slice(0, -20), /cut short/],
  "a cut gzip": [gzipSync(CSV).subarray(0, -9), /cut or damaged/],
  "a cut zip": [ZIP.subarray(0, ZIP.length / 2), /cut or damaged/],
  "a zip with a changed byte": [zipSync({ "top.csv": CSV }, { level: 0 }).with(39, 0x78), /cut or damaged/],
  "a zip of two files": [zipSync({ "a.csv": CSV, "b.csv": CSV }), /several files/],
};

for (const [name, [content, reason]] of Object.entries(FAULTS)) {
  Deno.test(`a ranking is refused for ${name}`, () => assert.rejects(read(content), reason));
}

Deno.test("a subdomain's row establishes nothing above it, and a public suffix is never established", async () => {
  const rows = ["shop.weebly.com", "ann.github.io", "co.uk", "www.blogspot.com", "www.firm.example", "Bücher.example."];
  const expected = {
    "weebly.com": null,
    "github.io": null,
    "ann.github.io": 1000,
    "co.uk": null,
    "blogspot.com": null,
    "firm.example": 1000,
    "xn--bcher-kva.example": 1000,
  };
  assert.deepEqual(await ranksOf(majestic(rows), Object.keys(expected)), Object.values(expected));
  assert.equal((await read(majestic(rows))).skipped, 2);
});

Deno.test("a row with a damaged rank is named, and the other ranks hold", async () => {
  const content = "n/a,a.example\n12345,b.example\n";
  assert.deepEqual(await ranksOf(content, ["a.example", "b.example"]), [null, 50_000]);
  assert.match((await read(content)).warning, /1 of 2 rows.*line 1/);
});

Deno.test("ranks past 200,000 are left out", async () => {
  assert.deepEqual(await ranksOf("200000,a.example\n200001,b.example", ["a.example", "b.example"]), [200_000, null]);
});
