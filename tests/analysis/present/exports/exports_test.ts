import assert from "node:assert/strict";
import { analyse } from "../../../support/analyse.ts";
import { CALLBACK, lure, NEW_ACCOUNT, ransom } from "../support.ts";

const UUID = "[0-9a-f]{8}-[0-9a-f]{4}-[45][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}";
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
/** One comparison with one string: the whole grammar that the export uses. */
const PATTERN = /^\[[a-z\d-]+:(?:value|hashes\.'[A-Z\d-]+') = '((?:[^'\\]|\\['\\])*)'\]$/;
const REQUIRED = {
  report: ["created", "modified", "name", "published", "object_refs"],
  indicator: ["created", "modified", "pattern", "pattern_type", "valid_from"],
  "attack-pattern": ["created", "modified", "name"],
  vulnerability: ["created", "modified", "name"],
  file: ["hashes"],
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
const RISKY = indicators.map(({ value }) => value), url = new URL(HOSTILE).href;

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
  assert.match(url, /'.*\\/);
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
