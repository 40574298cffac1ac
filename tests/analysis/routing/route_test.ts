import assert from "node:assert/strict";
import { Omissions } from "../../../analysis/common/omissions.ts";
import { traceRoute } from "../../../analysis/routing/mod.ts";
import { assertHas, blockOf } from "./support.ts";

const WHEN = "Tue, 3 Mar 2026 10:00:00 +0000";
const date = "2026-03-03T10:00:00.000Z";
const ip = "192.0.2.1";

function trace(values: string[], omissions = new Omissions()) {
  return traceRoute(blockOf(values.map((value) => `Received: ${value}`)), omissions);
}

const LINES: [string, string, object][] = [
  ["Postfix", `from A.example (r.example. [${ip}]) by b.example (Postfix) with ESMTPS id 1; ${WHEN}`, {
    from_host: "a.example",
    from_reverse_dns: "r.example",
    ip,
    by_host: "b.example",
    protocol: "ESMTPS",
    tls: true,
    date,
  }],
  ["no reverse name", `from [10.0.0.1] (unknown [${ip}]) by b.example with ESMTP; ${WHEN}`, {
    from_reverse_dns: null,
    ip,
    tls: false,
  }],
  ["TLS in a comment", `from a ([${ip}]) (using TLSv1.3) by b with ESMTP; ${WHEN}`, { tls: true }],
  ["unconfirmed reverse name", `from a (r.example [${ip}] (may be forged)) by b; ${WHEN}`, {
    from_reverse_dns: null,
    ip,
  }],
  ["Exim", `from [${ip}] (port=4 helo=[198.51.100.9]) by b.example with esmtpsa; ${WHEN}`, {
    from_host: "198.51.100.9",
    ip,
    tls: true,
  }],
  ["Exim with a reverse name", `from r.example ([${ip}]:25 helo=a.example) by b; ${WHEN}`, {
    from_host: "a.example",
    from_reverse_dns: "r.example",
    ip,
  }],
  [
    "Microsoft",
    `from a.example (2001:db8::1%12) by b.example (10.0.0.2) with Microsoft SMTP Server (version=TLS1_2) id 15.20.1.2; ${WHEN}`,
    { ip: "2001:db8::1", protocol: "Microsoft SMTP Server", tls: true },
  ],
  ["Yahoo", `from ${ip} (EHLO a.example) by 10.0.0.2 with SMTPs; ${WHEN}`, {
    from_host: "a.example",
    from_reverse_dns: null,
    ip,
  }],
  ["Yahoo without spaces", `from ${ip}(EHLO a.example)by 10.0.0.2 with SMTPs ${WHEN}`, {
    ip,
    by_host: "10.0.0.2",
    date,
  }],
  ["Gmail internal", `by 2002:a05::1 with SMTP id x; ${WHEN}`, { from_host: null, ip: null, by_host: "2002:a05::1" }],
  ["qmail", `(qmail 1 invoked from network); ${WHEN}`, { from_host: null, by_host: null, date }],
  ["qmail over SMTP", `from unknown (HELO a.example) (${ip}) by b with SMTP; ${WHEN}`, {
    from_host: "a.example",
    from_reverse_dns: null,
    ip,
  }],
  ["PowerMTA", `by b.example id x; ${WHEN} (envelope-from <a@a.example>)`, { from_host: null, date }],
  [
    "SendGrid lines have no ; and fractional seconds",
    "by f1 with SMTP id f1-2 2026-03-03 10:00:00.123456789 +0000 UTC m=+12.34",
    { date },
  ],
  ["a Salesforce line without ;", `from [10.0.0.1] by b.example (ecelerity 4) with ESMTPS id 12/34 ${WHEN}`, {
    ip_public: false,
    date,
  }],
  ["a comment after the date", `by b.example; ${WHEN} (UTC; local)`, { date }],
  ['a domain containing "from"', `by mail.from.example with SMTP; ${WHEN}`, {
    from_host: null,
    by_host: "mail.from.example",
  }],
  ["hosts ending in keywords", `from a.by by b.id with SMTP; ${WHEN}`, { from_host: "a.by", by_host: "b.id" }],
  ["a greeting that is a keyword", `from by (r.example [${ip}]) by b.example; ${WHEN}`, { ip, by_host: "b.example" }],
  ["an unreadable date", "by b.example; yesterday", { date: null }],
];
for (const [name, value, expected] of LINES) {
  Deno.test(`Received: ${name}`, () => assertHas(trace([value]).routing.hops[0], expected));
}

Deno.test("hops run by position, with signed delays and anomalies past the thresholds", () => {
  const times = ["10:08:00", "10:09:01", "10:10:01", "never", "10:05:00", "10:00:00"];
  const { routing } = trace(times.map((time) => `by b.example; 3 Mar 2026 ${time} +0000`));
  assert.deepEqual(routing.hops.map((hop) => hop.delay_seconds), [null, 300, null, 301, -60, -61]);
  assert.deepEqual(routing.hops.map((hop) => hop.anomaly), [null, null, null, "slow", null, "clock"]);
  assertHas(routing, { total_seconds: 480, anomalies: 2, hop_count: 6 });
});

Deno.test("the entry hop lies past the receiver's relays, whatever the greeting claims", () => {
  const { routing, receivedAt } = trace([
    `from mx.b.example (mx.b.example [203.0.113.1]) by store.b.example; ${WHEN}`,
    `from mx2.b.example (unknown [${ip}]) by mx.b.example; ${WHEN}`,
    "from x (x.example [198.51.100.7]) by mx2.b.example; 1 Jan 2001 00:00:00 +0000",
    "from y ([10.0.0.1]) by x.example",
  ]);
  assertHas(routing, { connecting_ip: ip, origin_ip: "198.51.100.7" });
  assert.equal(receivedAt?.toISOString(), date);
});

Deno.test("hops past the limit are counted and reported", () => {
  const omissions = new Omissions();
  const { routing } = trace(Array(500).fill(`by b.example; ${WHEN}`), omissions);
  assert.deepEqual([routing.hop_count, routing.hops.length, routing.hops.at(-1)?.index], [500, 100, 500]);
  assert.equal(omissions.list[0].excessive, true);
});
