import assert from "node:assert/strict";
import { campaignsToMisp, campaignsToStix } from "../../../../analysis/contract.ts";

const LURE = {
  id: "c1",
  count: 3,
  level: "high",
  score: 60,
  category: "scam",
  subject: "You\r\nwon",
  senders: ["win@prize.example"],
  recipients: ["ivo@corp.example"],
  reporters: ["mara@corp.example"],
  first_seen: "2020-10-06T09:00:00.000Z",
  last_seen: "2020-10-07T09:00:00.000Z",
  indicators: [{ type: "email", value: "win@prize.example" }, { type: "domain", value: "www.=" }]
    .map((indicator) => ({ ...indicator, signal: "lure_reward" })),
  files: ["corp/a.eml"],
};
const LOW = { ...LURE, id: "c2", level: "low", score: 0, category: "none", subject: "", first_seen: null };

Deno.test("a STIX campaign is indicated by its indicators, and a low one has none", () => {
  const { objects } = campaignsToStix([LURE, LOW]), ofType = (wanted) => objects.filter(({ type }) => type === wanted);
  assert.deepEqual(ofType("campaign").map(({ name }) => name), ["Scam: You won", "c2"]);
  assert.deepEqual(ofType("indicator").map(({ pattern }) => pattern), ["[email-addr:value = 'win@prize.example']"]);
  assert.partialDeepStrictEqual(objects, [
    { relationship_type: "indicates", source_ref: ofType("indicator")[0].id, target_ref: ofType("campaign")[0].id },
  ]);
  assert.doesNotMatch(JSON.stringify(objects), /corp/);
});

Deno.test("MISP gets an event for each campaign", () => {
  const events = campaignsToMisp([LURE, LOW]).response.map(({ Event }) => Event);
  assert.deepEqual(events.map(({ Attribute }) => Attribute.map(({ type, value, to_ids }) => [type, value, to_ids])), [
    [["email-subject", "You won", false], ["email-src", "win@prize.example", true]],
    [],
  ]);
});

Deno.test("a campaign that has grown is another object", () => {
  const idsOf = (
    campaign,
  ) => [campaignsToStix([campaign]).objects[0].id, campaignsToMisp([campaign]).response[0].Event.uuid];
  assert.deepEqual(idsOf(LURE), idsOf({ ...LURE }));
  assert.equal(new Set([...idsOf(LURE), ...idsOf({ ...LURE, count: 4 })]).size, 4);
});
