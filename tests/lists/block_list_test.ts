import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { buildEstablishedTable } from "../../analysis/policy/established.ts";
import { buildBlockList, HashTable } from "../../analysis/policy/mod.ts";
import { readBlockList } from "../../lists/block_list.ts";

const SHA = "ab".repeat(32), MD5 = "cd".repeat(16);
const HOSTS = ["bad.example", "worse.example"];
const URLS = ["http://bad.example/a,b.exe", "https://worse.example/in?x=1"];
const MIXED = [...HOSTS, ...URLS, "thief@post.example", "203.0.113.9", "198.51.100.0/24", SHA];
const TEXT = `${MIXED.join("\n")}\n`;
const lines = (...rows) => `${rows.join("\n")}\n`;

function read(content) {
  const bytes = Buffer.from(content);
  const chunks = async function* () {
    for (let at = 0; at < bytes.length; at += 97) yield bytes.subarray(at, at + 97);
  };
  return readBlockList(chunks(), buildEstablishedTable(["firm.example"]));
}

async function assertHolds(content, values) {
  const reading = await read(content);
  assert.deepEqual(reading.entries, new HashTable(buildBlockList("expected", values).table).entries);
  assert.deepEqual([reading.size, reading.warning], [values.length, null]);
  return reading;
}

const FORMS = {
  "one value a line, twice over": [TEXT + TEXT, MIXED],
  "gzip": [gzipSync(TEXT), MIXED],
  "zip": [zipSync({ "list.txt": Buffer.from(TEXT) }), MIXED],
  "UTF-16 with CRLF": [Buffer.from(`\uFEFF${MIXED.join("\r\n")}`, "utf16le"), MIXED],
  "a lone column under a header": [`\uFEFFIndicator\n${TEXT}`, MIXED],
  "defanged values": [lines(" BAD[.]example ", "hxxps://worse[.]example/in?x=1"), [HOSTS[0], URLS[1]]],
  "comments": [lines("# domain, url", "; note", "bad.example # seen, twice", "! note", "worse.example ; 12"), HOSTS],
  "a hosts file": [
    lines(
      "127.0.0.1 localhost localhost.localdomain",
      "255.255.255.255\tbroadcasthost",
      "::1 ip6-localhost ip6-loopback",
      "fe80::1%lo0 localhost",
      "0.0.0.0 0.0.0.0",
      "0.0.0.0\tbad.example worse.example # both",
    ),
    HOSTS,
  ],
  "a header in a comment": [
    lines(
      "# Terms: https://feed.example/terms",
      "# id,dateadded,url,url_status,urlhaus_link,reporter",
      ...URLS.map((url, at) => `"${at}","2026-01-02 03:04:05","${url}","online","https://feed.example/${at}/","ann.b"`),
    ),
    URLS,
  ],
  "URLs beside their reports": [
    lines("phish_id;phish_detail_url;url;ip", ...URLS.map((url) => `1;http://feed.example/1;${url};203.0.113.1`)),
    URLS,
  ],
  "samples with several hashes": [
    lines(
      '# "first_seen_utc","sha256_hash","md5_hash","reporter","file_name"',
      "####",
      `"2026-01-02", "${SHA}", "${MD5}", "ann", "bill.zip"`,
      "# Number of entries: 1",
    ),
    [SHA],
  ],
  "typed indicators": [
    lines(
      '# "ioc_id","ioc_value","ioc_type","reference"',
      '"1", "203.0.113.9:443", "ip:port", "https://feed.example/1"',
      `"2", "${MD5}", "md5_hash", "None"`,
    ),
    ["203.0.113.9", MD5],
  ],
  "MISP's attributes": [
    lines(
      "uuid,category,type,value,comment,to_ids",
      'u1,Network activity,domain,bad.example,"Seen in ""May"",\n\nsee notes.example",1',
      "u2,External analysis,link,https://blog.example/report,,1",
      "u3,Payload delivery,filename,bill.zip,,1",
      `u4,Payload delivery,filename|sha256,bill.zip|${SHA},,1`,
      "u5,Network activity,ip-dst|port,203.0.113.9|443,,1",
      "u6,Network activity,domain,context.example,,0",
      "u7,Payload delivery,email-dst,victim@post.example,,1",
    ),
    ["bad.example", SHA, "203.0.113.9"],
  ],
  "a table with no header": [lines(...HOSTS.map((host) => `2026-01-02,${host},phishing`)), HOSTS],
};

for (const [name, [content, values]] of Object.entries(FORMS)) {
  Deno.test(`a block list is read from ${name}`, async () => void await assertHolds(content, values));
}

const FAULTS = {
  "nothing": ["", /empty/],
  "comments alone": ["# Nothing today\n", /lists nothing/],
  "a web page": ["<!DOCTYPE html>\nbad.example\n", /HTML/],
  "an error in words": ["Too many requests. Write to\nhelp@feed.example\n", /1 of 2 values.*line 1/],
  "an error in JSON": ['{"error": "unknown key"}', /1 of 1 values/],
  "two columns that could be meant": ["1,http://bad.example/a,https://feed.example/1\n", /Several columns/],
  "a cut value": [TEXT.slice(0, -9), /cut short, in line 8/],
  "a cut row": ["url,seen,by\nhttp://bad.example/a,1,ann\nhttp://worse.example/", /cut short, in line 3/],
  "a cut quote": ['url,by\n"http://bad.example/a","ann"\n"http://worse.example/', /cut short, in line 3/],
  "a cut gzip": [gzipSync(TEXT).subarray(0, -9), /cut or damaged/],
  "established domains alone": ["firm.example\n", /All 1 values are skipped/],
};

for (const [name, [content, reason]] of Object.entries(FAULTS)) {
  Deno.test(`a block list is refused for ${name}`, () => assert.rejects(read(content), reason));
}

Deno.test("what would block an established domain as a whole is skipped and counted", async () => {
  const spared =
    "firm.example www.firm.example paypal.com gmail.com co.uk github.io docs.google.com 10.0.0.1 64.0.0.0/2"
      .split(" ");
  const kept = ["x.firm.example", "https://firm.example/x", "thief@gmail.com", "x.github.io"];
  assert.equal((await assertHolds(lines(...spared, ...kept), kept)).skipped, spared.length);
});
