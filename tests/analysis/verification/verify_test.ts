import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { dkimSign } from "mailauth/lib/dkim/sign.js";
import { sealMessage } from "mailauth/lib/arc/index.js";
import { AnalysisPool } from "../../../workers/mod.ts";
import { startApp } from "../../support/app.ts";
import { startDnsServer } from "../../support/dns_server.ts";
import { msgFile } from "../../support/files/outlook.ts";
import { runCommand, tempDatabase } from "../../support/process.ts";

const keys = generateKeyPairSync("rsa", { modulusLength: 1024 });
const SIGNER = {
  signingDomain: "shop.example",
  selector: "s1",
  privateKey: keys.privateKey.export({ type: "pkcs8", format: "pem" }),
};
const PUBLIC_KEY = keys.publicKey.export({ type: "spki", format: "der" }).toString("base64");
const ZONE = new Map([
  ["s1._domainkey.shop.example", `v=DKIM1; k=rsa; p=${PUBLIC_KEY}`],
  ["shop.example", "v=spf1 include:out.shop.example -all"],
  ["out.shop.example", "v=spf1 ip4:93.184.216.0/24 -all"],
  ["_dmarc.shop.example", "v=DMARC1; p=reject"],
]);
const PLAIN = "From: ann@shop.example\r\nTo: bob@corp.example\r\nSubject: Lunch\r\n" +
  "Date: Mon, 1 Mar 2021 10:00:00 +0000\r\n\r\nAt noon?\r\n";
const STRANGER = "93.184.217.9";

async function sign(options = {}) {
  const signTime = new Date("2021-03-01T10:00:00Z");
  return (await dkimSign(PLAIN, { signTime, signatureData: [SIGNER], ...options })).signatures + PLAIN;
}

function delivered(message, { ip = "93.184.216.34", day = 1, sender = "ann@shop.example", results = "" } = {}) {
  return `Return-Path: <${sender}>\r\n${results && `Authentication-Results: mx.corp.example; ${results}\r\n`}` +
    `Received: from out.shop.example (out.shop.example [${ip}]) by mx.corp.example with ESMTPS;\r\n` +
    ` ${day} Mar 2021 10:00:05 +0000\r\n${message}`;
}

const SIGNED = await sign();
const EXPIRING = await sign({ expires: new Date("2021-03-03T00:00:00Z") });
const SEALED = await sealMessage(SIGNED, { ...SIGNER, cv: "none", authResults: "relay.example; dkim=pass" }) + SIGNED;

async function start({ offline = false, attemptMs = 1500, lookups = undefined, verifyByDefault = false } = {}) {
  const dns = await startDnsServer(ZONE);
  const servers = [{ host: "127.0.0.1", port: dns.port }];
  const pool = new AnalysisPool({ size: 1, dns: { offline, servers, attemptMs }, lookups });
  const app = await startApp({ pool, verifyByDefault });
  async function verify(message, query = "") {
    const { status, body } = await app.analyze(message, { query: `?verify=true${query}` });
    assert.equal(status, 200);
    const { verified } = body.authentication;
    return { ...body, verified, results: Object.values(verified).map(({ result }) => result).join(" ") };
  }
  async function close() {
    await app[Symbol.asyncDispose]();
    pool.close();
    await dns[Symbol.asyncDispose]();
  }
  return { dns, app, verify, [Symbol.asyncDispose]: close };
}

Deno.test("verification gives SPF, DKIM, DMARC and ARC results", async () => {
  await using service = await start();
  const signature = SIGNED.slice(0, -PLAIN.length);
  for (
    const [name, message, expected] of [
      ["signed", delivered(SIGNED), "pass pass pass none"],
      ["sealed", delivered(SEALED), "pass pass pass pass"],
      [
        "saved as mbox with LF",
        `From a Mon Mar  1 10:00:05 2021\n${delivered(SIGNED).replaceAll("\r", "")}`,
        "pass pass pass none",
      ],
      ["altered body", delivered(SEALED.replace("noon", "ten"), { ip: STRANGER }), "fail fail fail fail"],
      ["expired since receipt", delivered(EXPIRING), "pass pass pass none"],
      ["expired since its Date, with no route", EXPIRING, "none pass pass none"],
      ["expired before receipt", delivered(EXPIRING, { day: 9 }), "pass neutral pass none"],
      ["bounce, checked by its HELO", delivered(PLAIN, { sender: "" }), "pass none pass none"],
      ["no route, so SPF might have passed", PLAIN, "none none neutral none"],
      [
        "too many signatures",
        delivered(signature.repeat(11) + PLAIN, { ip: STRANGER }),
        "fail permerror fail permerror",
      ],
      ["huge headers", delivered(`X-Pad: a${"\r\n b".repeat(3000)}\r\n${SIGNED}`), "pass permerror pass permerror"],
    ]
  ) assert.equal((await service.verify(message)).results, expected, name);
  assert.equal((await service.app.analyze("%PDF-1.7", { query: "?verify=true" })).body.error.code, "invalid_eml");
  assert.match(
    (await service.verify(SIGNED, "&include=report&lang=en")).report.markdown,
    /DKIM.*the signature is valid/,
  );
});

Deno.test("verified results fill the fields when no receiver recorded any, and weigh little against a pass", async () => {
  await using service = await start();
  const forged = delivered(PLAIN, { ip: STRANGER });
  const filled = await service.verify(forged);
  assert.deepEqual(filled.authentication.dmarc, { result: "fail", policy: "reject", header_from: "shop.example" });
  assert.ok(filled.verdict.score > (await service.app.analyze(forged)).body.verdict.score);

  const recorded = delivered(PLAIN, { ip: STRANGER, results: "dmarc=pass header.from=shop.example" });
  const { authentication: { verified, ...kept }, verdict } = await service.verify(recorded);
  const { body: unverified } = await service.app.analyze(recorded);
  assert.equal(verified.dmarc.result, "fail");
  assert.deepEqual(kept, unverified.authentication);
  assert.deepEqual([verdict.signals[0].id, verdict.score - unverified.verdict.score], ["verified_dmarc_conflict", 5]);
});

for (
  const { name, fault = null, options, reason, queries } of [
    { name: "SERVFAIL", fault: "servfail", reason: /SERVFAIL/ },
    { name: "silence", fault: "silence", options: { attemptMs: 20 }, reason: /did not answer/ },
    {
      name: "silence past the budget",
      fault: "silence",
      options: { attemptMs: 200, lookups: { count: 50, waitMs: 20 } },
      reason: /budget/,
    },
    { name: "a spent budget", options: { lookups: { count: 50, waitMs: 0 } }, reason: /budget/, queries: 0 },
    { name: "offline mode", options: { offline: true }, reason: /offline/, queries: 0 },
  ]
) {
  Deno.test(`${name} gives temperror and fills nothing`, async () => {
    await using service = await start(options);
    service.dns.state.fault = fault;
    const { results, verified, authentication } = await service.verify(delivered(SEALED));
    assert.equal(results, "temperror temperror temperror temperror");
    for (const check of Object.values(verified)) assert.match(check.reason, reason);
    assert.deepEqual([authentication.spf.result, authentication.dkim.result], [null, null]);
    if (queries !== undefined) assert.equal(service.dns.queries.length, queries);
  });
}

Deno.test("lookups for one message are capped", async () => {
  await using service = await start({ lookups: { count: 3, waitMs: 5000 } });
  assert.match((await service.verify(delivered(SIGNED))).verified.spf.reason, /more than 3 lookups/);
  assert.equal(service.dns.queries.length, 3);
});

Deno.test("a name is asked once, whether requests overlap or follow, but a failure is not remembered", async () => {
  await using service = await start();
  service.dns.state.fault = "servfail";
  await service.verify(delivered(SIGNED));
  service.dns.state.fault = null;
  service.dns.queries.length = 0;
  await Promise.all([1, 2, 3].map(() => service.verify(delivered(SIGNED))));
  assert.equal((await service.verify(delivered(SIGNED))).results, "pass pass pass none");
  assert.deepEqual(service.dns.queries, [...new Set(service.dns.queries)]);
});

Deno.test("a job that waits for DNS leaves its worker free", async () => {
  await using service = await start({ attemptMs: 500 });
  service.dns.state.fault = "silence";
  const waiting = service.verify(SIGNED).then(() => "verification");
  while (!service.dns.queries.length) await new Promise((resolve) => setTimeout(resolve, 5));
  assert.equal(await Promise.race([waiting, service.app.analyze(PLAIN).then(() => "analysis")]), "analysis");
  service.dns.state.fault = null;
  await waiting;
});

Deno.test("no DNS query is sent without verify, which a form or JSON can also set", async () => {
  await using service = await start();
  const { app, dns } = service;
  assert.equal((await app.analyze(delivered(SEALED))).body.authentication.verified, undefined);
  assert.deepEqual(dns.queries, []);

  const form = new FormData();
  form.set("file", new File([SIGNED], "a.eml"));
  form.set("verify", "true");
  const json = JSON.stringify({ eml: SIGNED, verify: true });
  for (const { body } of [await app.analyze(form), await app.analyze(json, { type: "application/json" })]) {
    assert.equal(body.authentication.verified.dkim.result, "pass");
  }
  assert.equal((await app.analyze(SIGNED, { query: "?verify=maybe" })).body.error.param, "verify");
});

Deno.test("a request can turn off the operator's default", async () => {
  await using service = await start({ verifyByDefault: true });
  await service.app.analyze(SIGNED, { query: "?verify=false" });
  assert.deepEqual(service.dns.queries, []);
  assert.equal((await service.app.analyze(SIGNED)).body.authentication.verified.dkim.result, "pass");
});

Deno.test("the analyze command follows --verify and EMLSCOPE_VERIFY", async () => {
  await using dns = await startDnsServer(ZONE);
  await using temp = await tempDatabase();
  const path = `${temp.folder}/a.eml`;
  await Deno.writeTextFile(path, SIGNED);
  for (const [flags, byDefault, expected] of [[["--verify"], "0", "pass"], [[], "1", "pass"], [["--no-verify"], "1"]]) {
    const env = { EMLSCOPE_OFFLINE: "0", EMLSCOPE_DNS_SERVERS: dns.address, EMLSCOPE_VERIFY: byDefault };
    const { stdout } = await runCommand(["analyze", path, "--json", ...flags], env);
    assert.equal(JSON.parse(stdout).authentication.verified?.dkim.result, expected);
  }
});

Deno.test("the signatures of an Outlook file are not judged", async () => {
  await using service = await start();
  for (const [ip, expected] of [[undefined, "pass neutral pass neutral"], [STRANGER, "fail neutral neutral neutral"]]) {
    const { results, verified } = await service.verify(msgFile({ 0x007d: delivered(SIGNED, { ip }) }));
    assert.equal(results, expected);
    assert.match(verified.dkim.reason, /Outlook/);
  }
});
