import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { Campaigns, MAX_RECIPIENTS, MAX_SUBJECT_LENGTH } from "../../campaigns/mod.js";

const mailbox = (address) => ({ name: null, address });
const indicator = (value) => {
  const type = value.includes("://") ? "url" : value.includes("@") ? "email" : "domain";
  return { type, value, defanged: value, signal: "lure" };
};

/** The fields of an analysis that the grouping reads. */
function message(
  { prints = ["p"], score = 50, category = "scam", from = "it@lure.example", to = [], block = [], ...rest } = {},
) {
  const { subject = "Renew", date = null, hops = [], hosts = [], cc = [], ...others } = rest;
  return {
    verdict: { score, level: score >= 40 ? "high" : "low", category },
    fingerprints: prints,
    indicators: block.map(indicator),
    message: { subject, date, from: mailbox(from), reply_to: mailbox(null), to: to.map(mailbox), cc: cc.map(mailbox) },
    routing: { hops: hops.map((date) => ({ date })) },
    links: hosts.map((host) => ({ host, base_domain: host })),
    attachments: [],
    attached_messages: [],
    reported: null,
    ...others,
  };
}

function report(inner, { by, origin = "inline", ...outer }) {
  return message({
    from: by,
    to: ["abuse@firm.example"],
    subject: "FW: Renew",
    block: inner.indicators.map(({ value }) => value),
    attached_messages: [{ ...inner, origin }],
    reported: { index: 0, reporter: mailbox(by) },
    ...outer,
  });
}

function group(files) {
  const campaigns = new Campaigns();
  for (const [name, analysis] of Array.isArray(files) ? files : Object.entries(files)) {
    const sha256 = createHash("sha256").update(JSON.stringify(analysis)).digest("hex");
    campaigns.add({ ...analysis, file: { sha256 } }, name);
  }
  return campaigns.list();
}

const valuesOf = ({ indicators }) => indicators.map(({ value }) => value);

Deno.test("a shared fingerprint joins, also through a third message, and the worst campaign is first", () => {
  const campaigns = group({
    a: message({ prints: ["1"], score: 10, subject: "Mild" }),
    b: message({ prints: ["2"], score: 60, subject: "Worst", category: "malware" }),
    c: message({ prints: ["1", "2"] }),
    d: message({ prints: ["3"], score: 90 }),
    e: message({ prints: [], score: 1 }),
    f: message({ prints: [], score: 0 }),
    copyOfF: message({ prints: [], score: 0 }),
  });
  assert.deepEqual(campaigns.map(({ files }) => files), [["d"], ["a", "b", "c"], ["e"], ["copyOfF", "f"]]);
  const { count, level, score, category, subject } = campaigns[1];
  assert.deepEqual([count, level, score, category, subject], [3, "high", 60, "malware", "Worst"]);
});

Deno.test("nothing depends on the order of the files, and no two campaigns share an id", () => {
  const any = fc.record({
    prints: fc.subarray([..."abcdefghijkl"], { maxLength: 2 }),
    score: fc.constantFrom(0, 50),
    category: fc.constantFrom("scam", "malware", "simulation"),
    subject: fc.constantFrom("", "A", "B"),
    date: fc.constantFrom(null, "2026-01-01T00:00:00Z", "2026-01-02T00:00:00Z"),
    from: fc.constantFrom("a@x.example", "b@y.example"),
    block: fc.subarray(["x.example", "z.example"]),
  }).map(message);
  fc.assert(fc.property(fc.array(any, { maxLength: 12 }), (messages) => {
    const files = messages.map((each, index) => [`${index}.eml`, each]), campaigns = group(files);
    assert.deepEqual(group(files.toReversed()), campaigns);
    assert.equal(new Set(campaigns.map(({ id }) => id)).size, campaigns.length);
  }));
});

Deno.test("later mail leaves a campaign's id as it is", () => {
  const [first, ...later] = [1, 2, 3, 4].map((day) => message({ score: 20 * day, hops: [`2026-01-0${day}T00:00Z`] }));
  assert.equal(group({ ...later, first })[0].id, group({ first })[0].id);
});

const LURE = message({ from: "IT@Lure.example", to: ["Ann@firm.example"], cc: ["bo@firm.example"] });
const BARE = message({ from: null });
for (
  const [name, analysis, expected] of [
    ["a direct message", LURE, [["it@lure"], ["ann@firm", "bo@firm"], []]],
    ["a report", report(LURE, { by: "Ann@firm.example" }), [["it@lure"], ["ann@firm", "bo@firm"], ["ann@firm"]]],
    ["a forward with no To", report(BARE, { by: "cy@firm.example" }), [[], ["cy@firm"], ["cy@firm"]]],
    [
      "a forward passed on",
      report(report(BARE, { by: "cy@firm.example" }), { by: "desk@firm.example" }),
      [[], ["cy@firm"], ["cy@firm", "desk@firm"]],
    ],
    ["a bounce", report(BARE, { by: "daemon@relay.example", origin: "returned" }), [[], [], ["daemon@relay"]]],
    ["a mailbox", report(LURE, { by: null, origin: "mailbox" }), [["it@lure"], ["ann@firm", "bo@firm"], []]],
    [
      "a sender who poses as a reporter",
      report(BARE, { by: "x@poser.example", block: ["x@poser.example"] }),
      [["x@poser"], [], []],
    ],
  ]
) {
  Deno.test(`the senders, recipients and reporters of ${name}`, () => {
    const [{ senders, recipients, reporters, subject }] = group({ analysis });
    assert.deepEqual([senders, recipients, reporters], expected.map((list) => list.map((each) => `${each}.example`)));
    assert.equal(subject, "Renew");
  });
}

const day = (number) => `2026-03-0${number}T00:00:00.000Z`;
for (
  const [name, analysis, expected] of [
    ["its last relay", message({ date: day(1), hops: [day(2), day(3), null] }), day(3)],
    [
      "its own relay, when attached",
      report(message({ hops: [day(2)] }), { by: "a@b.example", hops: [day(4)] }),
      day(2),
    ],
    [
      "the report's relay, when quoted",
      report(message({ date: day(1) }), { by: "a@b.example", hops: [day(4)] }),
      day(4),
    ],
    ["its Date line, with no relay", message({ date: day(1) }), day(1)],
    ["nothing", message({ date: "soon" }), null],
  ]
) {
  Deno.test(`a message is dated by ${name}`, () => assert.equal(group({ analysis })[0].first_seen, expected));
}

Deno.test("a campaign runs from its first dated message to its last", () => {
  const [campaign] = group({ a: message({ date: day(5) }), b: message(), c: message({ date: day(2) }) });
  assert.deepEqual([campaign.first_seen, campaign.last_seen], [day(2), day(5)]);
});

Deno.test("indicators are merged, without a reporter whose address the lure forged", () => {
  const forged = message({ from: "ann@firm.example", block: ["ann@firm.example", "b.example"] });
  const [campaign] = group({
    direct: forged,
    reported: report(forged, { by: "ann@firm.example", block: ["b.example"] }),
    other: message({ block: ["b.example", "a.example"] }),
  });
  assert.deepEqual([valuesOf(campaign), campaign.reporters], [["a.example", "b.example"], ["ann@firm.example"]]);
});

Deno.test("a sender cannot leave the indicators by reporting their own lure", () => {
  const direct = message({ block: ["it@lure.example"] });
  const [campaign] = group({ direct, wrapped: report(direct, { by: "it@lure.example" }) });
  assert.deepEqual([valuesOf(campaign), campaign.reporters], [["it@lure.example"], []]);
});

const DRILL = message({ category: "simulation", from: "hr@drill.example", hosts: ["go.drill.example"] });

Deno.test("a forwarded copy of a simulation adds nothing to block", () => {
  const copy = message({ from: "hr@drill.example", block: ["hr@drill.example", "https://go.drill.example/7"] });
  const [campaign] = group({ DRILL, copy: report(copy, { by: "ann@firm.example", score: 90 }) });
  assert.deepEqual([campaign.category, valuesOf(campaign)], ["simulation", []]);
});

Deno.test("a lure that borrows a simulation's text and sender is still blocked", () => {
  const lure = message({ score: 45, from: "hr@drill.example", block: ["hr@drill.example", "https://lure.example/"] });
  const [campaign] = group({ DRILL, lure });
  assert.deepEqual([campaign.category, valuesOf(campaign)], ["scam", ["https://lure.example/"]]);
});

Deno.test("one message adds only so many recipients, and so much of a subject", () => {
  const to = Array.from({ length: MAX_RECIPIENTS + 3 }, (_, index) => `u${index}@firm.example`);
  const campaigns = new Campaigns();
  const analysis = { ...message({ to, subject: "x".repeat(999) }), file: { sha256: "0" } };
  assert.deepEqual(campaigns.add(analysis, "a"), { recipientsLeftOut: 3 });
  const [{ recipients, subject }] = campaigns.list();
  assert.deepEqual([recipients.length, subject], [MAX_RECIPIENTS, `${"x".repeat(MAX_SUBJECT_LENGTH - 1)}…`]);
});
