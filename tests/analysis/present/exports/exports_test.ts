import assert from "node:assert/strict";
import { analyse } from "../../../support/analyse.ts";
import { accepted } from "../../../../analysis/present/exports/values.ts";
import { CALLBACK, lure, NEW_ACCOUNT, ransom, reportOf } from "../support.ts";

const UUID = "[0-9a-f]{8}-[0-9a-f]{4}-[45][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}";
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
/** One comparison with one string: the whole grammar that the export uses. */
const PATTERN = /^\[[a-z\d-]+:(?:value|hashes\.'[A-Z\d-]+') = '((?:[^'\\]|\\['\\])*)'\]$/;
const REQUIRED = {
  report: ["created", "modified", "name", "published", "object_refs"],
  indicator: ["created", "modified", "pattern", "pattern_type", "valid_from"],
  "attack-pattern": ["created", "modified", "name"],
  vulnerability: ["created", "modified", "name"],
  file: ["hashes", "name"],
  "email-message": ["from_ref", "subject"],
  relationship: ["created", "modified", "relationship_type", "source_ref", "target_ref"],
};

const HOSTILE = "http://192.0.2.9/a'] OR [url:value = '#\\'";
const MESSAGE = lure({
  url: HOSTILE,
  headers: { Subject: "About CVE-2024-21413", Cc: "friend@gmail.com" },
  more: `<img src="https://fine.example/a.png"> <img src="http://wiki.recipient.example:81/a.png">
    <img src="http://app.corp.example/a.png"> ivo@recipient.example`,
  files: [{ name: "a.exe" }],
});
const organisation = { protectedDomains: ["corp.example"], trustedReceivers: [] };
const { stix, misp, indicators, attachments: [file] } = analyse(MESSAGE, { include: ["stix", "misp"], organisation });
const url = "http://192.0.2.9/a'%5D%20OR%20%5Burl:value%20=%20'#%5C'";
const RISKY = indicators.map(({ value }) => value === new URL(HOSTILE).href ? url : value);

Deno.test("a STIX bundle has the properties that 2.1 requires, and its references resolve", () => {
  assert.match(stix.id, new RegExp(`^bundle--${UUID}$`));
  for (const object of stix.objects) {
    assert.match(object.id, new RegExp(`^${object.type}--${UUID}$`));
    assert.equal(object.spec_version, "2.1");
    for (const name of REQUIRED[object.type] ?? ["value"]) assert.ok(object[name], `${object.type} ${name}`);
    if (object.created) assert.match(object.created, TIME);
  }
  const [report, ...rest] = stix.objects;
  assert.deepEqual([...new Set(report.object_refs)], rest.map(({ id }) => id));
  assert.ok(Object.keys(REQUIRED).every((type) => stix.objects.some((object) => object.type === type)));
});

Deno.test("an observable has the id that STIX derives from its value", () => {
  // From Python's uuid.uuid5 of {"value":"fine.example"} in the STIX namespace.
  assert.equal(
    stix.objects.find(({ value }) => value === "fine.example").id,
    "domain-name--f3a2c902-baf0-567f-a75a-ac7be7feb41c",
  );
});

Deno.test("STIX indicators are the analysis's own, and no value leaves its pattern's string", () => {
  assert.ok(RISKY.includes(url) && RISKY.includes(file.sha256));
  const patterns = stix.objects.filter(({ type }) => type === "indicator").map(({ pattern }) => pattern);
  assert.deepEqual(patterns.map((pattern) => PATTERN.exec(pattern)[1].replace(/\\(.)/g, "$1")), RISKY);
});

Deno.test("a MISP event has its required properties, and to_ids only on indicators", () => {
  const { Attribute: attributes, ...event } = misp.Event;
  assert.partialDeepStrictEqual(event, {
    date: "2026-10-06",
    threat_level_id: "1",
    analysis: "2",
    distribution: "0",
    published: false,
  });
  assert.ok(event.info && Number(event.timestamp) > 0);
  for (const { uuid, type, category, value } of attributes) {
    assert.ok(new RegExp(UUID).test(uuid) && type && category && value);
  }
  assert.equal(new Set([event, ...attributes].map(({ uuid }) => uuid)).size, attributes.length + 1);
  assert.deepEqual(attributes.filter(({ to_ids }) => to_ids).map(({ value }) => value), RISKY);
  assert.ok(attributes.some(({ type, value }) => type === "email-src" && value === "alert@paypa1.example"));
  assert.equal(attributes.find(({ value }) => value === file.md5).to_ids, false);
});

Deno.test("the recipients' addresses and the organisation's hosts are in neither export", () => {
  assert.doesNotMatch(JSON.stringify([stix, misp]), /recipient\.example|friend@|corp\.example/);
});

Deno.test("a lure that is addressed to its own sender keeps its indicators", () => {
  const url = "https://paypa1.example/login", headers = { To: "alert@paypa1.example" };
  const { stix, misp } = analyse(lure({ url, headers }), { include: ["stix", "misp"] });
  assert.ok(misp.Event.Attribute.some(({ value, to_ids }) => value === url && to_ids));
  assert.ok(stix.objects.some(({ pattern }) => pattern === `[url:value = '${url}']`));
});

for (
  const [message, type, stixType, mispType] of [
    [CALLBACK, "phone", "x-phone-number", "phone-number"],
    [NEW_ACCOUNT, "iban", "x-iban", "iban"],
    [ransom("1111111111111111111114oLvT2"), "wallet", "x-cryptocurrency-wallet", "btc"],
    [ransom(`4${"A".repeat(94)}`), "wallet", "x-cryptocurrency-wallet", "xmr"],
    [ransom(`0x${"ab".repeat(20)}`), "wallet", "x-cryptocurrency-wallet", "other"],
  ]
) {
  Deno.test(`an indicator of type ${type} is exported as ${stixType} and ${mispType}`, () => {
    const { indicators, stix, misp } = analyse(message, { include: ["stix", "misp"] });
    const { value } = indicators.find((indicator) => indicator.type === type);
    assert.partialDeepStrictEqual(stix.objects, [{ type: stixType, value }, {
      pattern: `[${stixType}:value = '${value}']`,
    }]);
    assert.partialDeepStrictEqual(misp.Event.Attribute, [
      { category: "Financial fraud", type: mispType, value, to_ids: true },
    ]);
  });
}

const exportsOf = (message, options) => analyse(message, { include: ["stix", "misp"], ...options });
const partsOf = ({ stix, misp: { Event } }) => [stix, ...stix.objects, Event, ...Event.Attribute];

Deno.test("STIX models the message, its sender, and one named file with three hashes", () => {
  const byId = new Map(stix.objects.map((object) => [object.id, object]));
  const message = stix.objects.find(({ type }) => type === "email-message");
  assert.equal(byId.get(message.from_ref).value, "alert@paypa1.example");
  const files = stix.objects.filter(({ name }) => name === "a.exe");
  assert.deepEqual(files.map(({ hashes }) => hashes), [{ MD5: file.md5, "SHA-1": file.sha1, "SHA-256": file.sha256 }]);
  assert.equal(message.body_multipart[0].body_raw_ref, files[0].id);
  const basis = stix.objects.find(({ relationship_type: kind, target_ref: id }) =>
    kind === "based-on" && id === files[0].id
  );
  assert.match(byId.get(basis.source_ref).name, /^[A-Z][a-z ]+: file a\.exe$/);
});

const LATER = { id: "req_1", createdAt: "2026-11-01T00:00:00.000Z" };

Deno.test("a later analysis of the same file exports the same objects", () => {
  assert.deepEqual(partsOf(exportsOf(lure(), LATER)), partsOf(exportsOf(lure())));
});

for (const date of ["Tue, 06 Oct 2026 08:00:00 +0000", "Tue, 06 Oct 2099 08:00:00 +0000", null]) {
  Deno.test(`an id has one content across analyses of a message dated ${date}`, () => {
    const message = lure({ headers: { Date: date, Subject: "CVE-2024-21413" }, files: [{ name: "a.exe" }] });
    const known = new Map();
    for (const options of [{}, LATER, { lang: "fr" }, { filename: "b.eml" }, { organisation }]) {
      for (const part of partsOf(exportsOf(message, options))) {
        const id = part.id ?? part.uuid;
        assert.deepEqual(part, known.get(id) ?? part);
        assert.ok(!part.valid_from || part.valid_from <= LATER.createdAt);
        known.set(id, part);
      }
    }
  });
}

Deno.test("the exports of a report hold the lure, and nothing of the reporter's", () => {
  const analysis = exportsOf(reportOf(lure())), { stix, misp, file } = analysis;
  assert.partialDeepStrictEqual(stix.objects, [{ type: "email-message", subject: "Notes from Tuesday" }]);
  assert.partialDeepStrictEqual(misp.Event.Attribute, [{ value: "alert@paypa1.example", to_ids: true }]);
  assert.doesNotMatch(
    JSON.stringify([stix, misp]),
    new RegExp(`ivo|recipient|social|8\\.8\\.4|real\\?|${file.sha256}`, "i"),
  );
});

for (
  const [type, value, expected] of [
    ["url", "https://a.example/x[1]|%zz?q={é}#a#b", "https://a.example/x%5B1%5D%7C%25zz?q=%7B%C3%A9%7D#a%23b"],
    ["url", "http://[2001:db8::1]:81/%41", "http://[2001:db8::1]:81/%41"],
    ["url", "http://a{b.example/", null],
    ["url", "about:", null],
    ["domain", "www.=", null],
    ["domain", "café.example", "xn--caf-dma.example"],
    ["email", "a b@c.example", null],
    ["email", "a@localhost", null],
  ]
) {
  Deno.test(`the ${type} ${value} is exported as ${expected}`, () => assert.equal(accepted(type, value), expected));
}
