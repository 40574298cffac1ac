/** Each key of a policy, set over HTTP: its effect, and its near miss. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import {
  ACCOUNT_ALERT,
  anchor,
  COLLEAGUE,
  ELSEWHERE,
  from,
  PASS,
  received,
  says,
} from "../analysis/verdict/support.ts";
import { startApp } from "../support/app.ts";
import { zip } from "../support/files/archives.ts";
import { mail } from "../support/mail.ts";

/** Each result has `ids`, its signals' points by id, and `before`, the result with no policy. */
function policyTest(name, policy, body) {
  Deno.test(`policy: ${name}`, async () => {
    await using app = await startApp();
    const { token: other } = await app.createKey({ perMinute: 1000, account: "other" });
    const headers = { "content-type": "application/json" };
    const put = await app.request("/v1/policy", { method: "PUT", headers, body: JSON.stringify(policy) });
    assert.equal(put.status, 200, JSON.stringify(put.body));
    const run = async (message, init) => {
      const { body } = await app.analyze(mail(message), init);
      return { ...body, ids: Object.fromEntries(body.verdict.signals.map(({ id, points }) => [id, points])) };
    };
    await body(async (message, query = "") => ({
      ...await run(message, { query }),
      before: await run(message, { query, key: other }),
    }));
  });
}

const values = ({ indicators }) => indicators.map(({ value }) => value);
const LURE = says(ACCOUNT_ALERT, ELSEWHERE);
const NEW_BANK = says("Our bank details have changed. Please send the next payment to the new account.");
const forged = (mailbox, rest) => ({
  top: received("spf=fail smtp.mailfrom=wexmoor.example; dmarc=fail"),
  headers: { From: mailbox },
  ...rest,
});
const holding = (inner) => ({ files: [{ name: "a.eml", type: "message/rfc822", content: mail(inner) }] });

policyTest("domains and trusted_receivers", {
  domains: ["norvane.example", "recipient.example"],
  trusted_receivers: "mx.recipient.example",
}, async (judge) => {
  const imitation = await judge(from("Ada <ada@norvame.example>"));
  assert.ok(imitation.ids.from_lookalike_domain && !imitation.before.ids.from_lookalike_domain);
  assert.equal((await judge(from("Ada <ada@norvane.example>"))).verdict.score, 0);
  const elsewhere = await judge({ top: received(PASS).map((line) => line.replace("mx.recipient", "mx.other")) });
  assert.deepEqual([elsewhere.before.authentication.dmarc.result, elsewhere.authentication.dmarc.result], [
    "pass",
    null,
  ]);
});

policyTest("vips", { vips: { name: "Hélène Marchal", addresses: "hm@family.example" } }, async (judge) => {
  const outsider = await judge(from("Marchal Helene <desk4410@gmail.com>"), "?include=explain");
  assert.deepEqual([outsider.before.verdict.level, outsider.ids.policy_vip_impersonation], ["low", 25]);
  assert.deepEqual([outsider.verdict.category, values(outsider)], ["impersonation", ["desk4410@gmail.com"]]);
  assert.equal(outsider.explain.observations.find(({ id }) => id === "name_is_vip").basis, "operator");
  assert.equal((await judge(from("Hélène Marchal <hm@family.example>"))).verdict.score, 0);
});

policyTest("partners", { partners: { name: "Ferrolux GmbH", domains: "ferrolux.example" } }, async (judge) => {
  for (
    const [message, id] of [
      [from("Ada <ada@ferro1ux.example>"), "from_lookalike_domain"],
      [from("Ferrolux Billing <desk@wexmoor.example>"), "from_brand_impersonation"],
      [anchor("https://ferrolux.example.wexmoor.example/"), "link_lookalike_domain"],
    ]
  ) {
    const { ids, before } = await judge(message);
    assert.deepEqual([before.ids[id], ids[id]], [undefined, 25], id);
  }
  assert.equal((await judge(from("Ferrolux Billing <desk@mail.ferrolux.example>"))).verdict.score, 0);
  const real = await judge(from("Ferrolux <desk@ferrolux.example>", NEW_BANK));
  assert.deepEqual([real.ids.lure_payment_change, real.verdict.score], [25, real.before.verdict.score]);
  assert.ok(!values(real).includes("ferrolux.example"));
});

policyTest("a partner that is a built-in brand", {
  partners: { name: "Microsoft", domains: "reseller.example" },
}, async (judge) => {
  for (const domain of ["microsoft.com", "reseller.example"]) {
    assert.equal((await judge(from(`Microsoft <desk@${domain}>`))).verdict.score, 0, domain);
  }
  assert.equal((await judge(from("Microsoft <desk@wexmoor.example>"))).ids.from_brand_impersonation, 25);
});

policyTest("vendors", {
  domains: "recipient.example",
  vendors: ["perkhub.example", "ph-links.example"],
}, async (judge) => {
  const name = "Recipient HR <hr@perkhub.example>", link = "https://click.ph-links.example/t/1";
  const notice = {
    html: `<p>Sign in to confirm your benefits account before Friday.</p><a href="${link}">hr.recipient.example</a>`,
  };
  const real = await judge(from(name, notice));
  assert.deepEqual([real.before.verdict.score >= 40, real.verdict.score], [true, 0]);
  assert.ok((await judge(forged(name, notice))).verdict.score >= 40);
  assert.ok((await judge(from("Recipient HR <hr@wexmoor.example>", notice))).verdict.score >= 40);
  assert.ok((await judge(from(name, says(ACCOUNT_ALERT, "https://keep-access.pages.dev/")))).verdict.score >= 15);
  assert.ok((await judge(from(name, NEW_BANK))).ids.lure_payment_change);
});

policyTest("simulations", {
  domains: "recipient.example",
  simulations: [
    { name: "Drill", dkim_domains: "phishdrill.example", header: "X-Phishtest" },
    { name: "Red team", ips: "203.0.113.0/24" },
  ],
  block: { domains: "keep-access.example" },
}, async (judge) => {
  const headers = { "X-Phishtest": "1" },
    drill = from("Mail Administrator <it@phishdrill.example>", { headers, ...LURE });
  const real = await judge(drill, "?include=misp");
  assert.deepEqual([real.verdict.category, real.ids.policy_simulation, real.indicators], ["simulation", 0, []]);
  assert.ok(real.verdict.score >= 15 && real.before.indicators.length);
  assert.ok(real.misp.Event.Attribute.every(({ to_ids }) => !to_ids));
  const byAddress = { top: received(PASS).map((line) => line.replace("192.0.2.7", "203.0.113.9")) };
  const quiet = (await judge(byAddress)).verdict;
  assert.deepEqual([quiet.level, quiet.category], ["low", "simulation"]);
  const reported = await judge(from(COLLEAGUE, holding(drill)));
  assert.deepEqual([reported.verdict.category, reported.indicators], ["simulation", []]);

  const nearMisses = {
    "the header alone": from("Mail Administrator <it@wexmoor.example>", { headers, ...LURE }),
    "no header": from("Mail Administrator <it@phishdrill.example>", LURE),
    "a blocked link": { ...drill, ...says(ACCOUNT_ALERT, "https://keep-access.example/") },
    "results that an outsider attached": from("Ada <ada@wexmoor.example>", holding(drill)),
  };
  for (const [name, message] of Object.entries(nearMisses)) {
    const { verdict, indicators, ids } = await judge(message);
    assert.ok(verdict.category !== "simulation" && indicators.length && !("policy_simulation" in ids), name);
  }
});

policyTest("allow", {
  allow: ["news@digest.example", "bulletin.example"],
  block: { domains: "keep-access.example" },
  rules: { id: "mine", label: "Mine", points: 20, when: "message.subject == 'Mine'" },
}, async (judge) => {
  const sender = "Mail Administrator <news@digest.example>";
  for (const mailbox of [sender, "PayPal <a@mail.bulletin.example>"]) {
    const { ids, verdict, before } = await judge(from(mailbox, LURE));
    assert.deepEqual([before.verdict.score >= 15, ids.policy_allowed, verdict.score], [true, 0, 0], mailbox);
  }
  for (const message of [forged(sender, LURE), from("Mail Administrator <other@digest.example>", LURE)]) {
    const { ids, verdict, before } = await judge(message);
    assert.deepEqual([ids.policy_allowed, verdict.score], [undefined, before.verdict.score]);
  }
  const quoted = `---------- Forwarded message ---------\nFrom: Mail Administrator <it@wexmoor.example>\n` +
    `Date: Tue, 6 Oct 2026\nSubject: Alert\nTo: ivo@recipient.example\n\n${ACCOUNT_ALERT}\nhttps://keep.pages.dev/a`;
  const stillScored = {
    "a program": { files: [{ name: "run.exe", content: "MZ" }] },
    "new bank details": NEW_BANK,
    "an attached lure": holding(from(sender, LURE)),
    "a forwarded lure": { headers: { Subject: "Is this real?" }, text: quoted },
    "a blocked link": anchor("https://keep-access.example/"),
    "a rule": { headers: { Subject: "Mine" } },
  };
  for (const [name, rest] of Object.entries(stillScored)) {
    assert.notEqual((await judge(from(sender, rest))).verdict.level, "low", name);
  }
});

const digest = (algorithm, text) => createHash(algorithm).update(text).digest("hex");

policyTest("block", {
  domains: "recipient.example",
  block: {
    domains: "KEEP-ACCESS[.]example",
    urls: "hxxps://files[.]example/share/77",
    emails: "Desk4410[@]gmail.com",
    ips: ["198.51.100.0/24", "2001:db8:7::/48"],
    hashes: [digest("sha256", "first"), digest("md5", "second").toUpperCase()],
  },
}, async (judge) => {
  const gateway = (url) => `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(url)}&data=05`;
  const archive = (text) => ({ files: [{ name: "a.zip", content: zip([{ name: "note.txt", content: text }]) }] });
  const blocked = {
    "login.keep-access.example": anchor(gateway("https://login.keep-access.example/a")),
    "http://files.example/share/77/?u=1": anchor("http://files.example/share/77/?u=1"),
    "desk4410@gmail.com": { headers: { "Reply-To": "desk4410@gmail.com" } },
    "198.51.100.200": { top: received(PASS).map((line) => line.replace("192.0.2.7", "198.51.100.200")) },
    "2001:db8:7::5": anchor("http://[2001:db8:7::5]/"),
    [digest("sha256", "first")]: archive("first"),
    [digest("sha256", "second")]: archive("second"),
  };
  for (const [value, message] of Object.entries(blocked)) {
    const result = await judge(message);
    assert.deepEqual([result.before.ids.policy_blocked, result.ids.policy_blocked], [undefined, 40], value);
    assert.ok(values(result).includes(value) && !values(result).join().includes("outlook"), value);
  }
  const report = await judge(from(COLLEAGUE, holding(anchor("https://keep-access.example/a"))));
  assert.deepEqual([report.ids.policy_blocked, report.attached_messages[0].verdict.score], [40, 40]);
  assert.deepEqual(values(report), ["https://keep-access.example/a", "keep-access.example"]);
  assert.doesNotMatch(report.verdict.summary, /Oren/);

  for (
    const message of [
      anchor(gateway("https://upkeep-access.example/keep-access.example")),
      anchor("https://files.example/share/778"),
      { headers: { "Reply-To": "desk4411@gmail.com" } },
      anchor("http://198.51.101.1/"),
      archive("third"),
    ]
  ) assert.equal((await judge(message)).ids.policy_blocked, undefined);
});

policyTest("signals", { signals: { link_shortener: 0, html_form: 25 } }, async (judge) => {
  const silenced = await judge(anchor("https://bit.ly/abc"));
  assert.deepEqual([silenced.before.ids.link_shortener, silenced.ids.link_shortener], [5, 0]);
  const raised = await judge({ html: `<form action="${ELSEWHERE}"><input name="q"></form>` });
  assert.deepEqual([raised.before.verdict.level, raised.ids.html_form, raised.verdict.level], ["low", 25, "moderate"]);
  assert.equal((await judge({})).verdict.score, 0);
});

policyTest("rules", {
  rules: [
    { id: "broken", label: "Broken", points: 50, when: "message.subject == 'Sum' && 1 / size(links) == 1" },
    {
      id: "sum",
      label: { en: "A sum", fr: "[x](http://a.example) | <b>" },
      points: 17,
      when: "message.subject == 'Sum'",
    },
    ...[1, 2, 3].map((n) => ({ id: `small_${n}`, label: "Small", points: 1, when: "message.subject == 'Sum'" })),
  ],
}, async (judge) => {
  const { ids, verdict, report } = await judge({ headers: { Subject: "Sum" } }, "?lang=fr&include=report");
  assert.deepEqual([ids.custom_sum, ids.policy_rule_failed, ids.custom_broken, verdict.score], [17, 0, undefined, 20]);
  assert.equal(verdict.signals[0].label, "[x](http://a.example) | <b>");
  assert.doesNotMatch(report.markdown.replace(/`[^`]*`/g, ""), /<b>|\[x\]/);
  assert.doesNotMatch(report.markdown + verdict.summary, /http:\/\/a\.example/);
  assert.deepEqual(Object.keys((await judge({})).ids), ["auth_not_available"]);
});
