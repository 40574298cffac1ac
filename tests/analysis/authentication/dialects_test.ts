import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Omissions } from "../../../analysis/common/omissions.ts";
import { EmlAnalysisSchema } from "../../../analysis/schema.ts";
import { assertHas } from "../routing/support.ts";
import { AR, read } from "./support.ts";

const SPF = "spf=pass smtp.mailfrom=a.example";
const DKIM = "dkim=pass (2048-bit key; unprotected) header.d=a.example";
const PASS = "pass a.example pass a.example pass";

const DIALECTS: [string, string[], string][] = [
  ["Microsoft's header without an id", [
    `${SPF}; ${DKIM};dmarc=pass action=none header.from=a.example;compauth=pass reason=100`,
  ], `${PASS} -`],
  [
    "Microsoft's action implies a policy",
    ["dkim=none header.d=none;dmarc=fail action=oreject header.from=a.example"],
    "- - none - fail reject",
  ],
  ["bare domains between results and an empty header.from", [
    `${SPF}; b.example; dkim=none header.d=none;b.example; dmarc=none action=none header.from=;`,
  ], "pass a.example none - none -"],
  ["the version in mx.microsoft.com 1;", [`mx.microsoft.com 1; ${SPF}`], "pass a.example - - - -"],
  ["Gmail", [
    "mx.google.com; dkim=pass header.i=@a.example; spf=pass smtp.mail=x@a.example; dmarc=pass (p=REJECT sp=NONE dis=NONE) header.from=a.example",
  ], `${PASS} reject`],
  [
    "Proton",
    [DKIM, "dmarc=pass (p=quarantine dis=none)", SPF, "arc=none"].map((part) => `mailin1.protonmail.ch; ${part}`),
    `${PASS} quarantine`,
  ],
  [
    "all of Fastmail's four headers are read",
    [
      "x-ptr=pass smtp.helo=h.example",
      "bimi=none",
      "arc=none",
      `${DKIM}; dmarc=pass policy.published-domain-policy=reject; ${SPF}`,
    ].map((part) => `mx1.messagingengine.com; ${part}`),
    `${PASS} reject`,
  ],
  ["iCloud", [
    "bimi.icloud.com; bimi=none",
    "dmarc.icloud.com; dmarc=pass",
    `dkim-verifier.icloud.com; ${DKIM}`,
    `spf.icloud.com; ${SPF}`,
  ], `${PASS} -`],
  ["Yahoo's dkim_pass and success(...)", [
    `atlas1.yahoo.com; dkim=dkim_pass header.i=@a.example; ${SPF}; dmarc=success(p=NONE,sp=REJECT);`,
  ], `${PASS} none`],
  ["Yahoo without separators", [
    "atlas1.yahoo.com header.i=@a.example dkim=pass spfDomain=a.example spfResult=pass dmarc=pass(p=REJECT)",
  ], `${PASS} reject`],
  [
    "Zoho",
    ["mx.zohomail.eu; dkim=pass; dmarc=pass header.from=<ann@a.example> (p=none dis=none)"],
    "- - pass - pass none",
  ],
  ["Cisco", [
    "esa.b.example; spf=None smtp.helo=h.example; spf=Pass smtp.mailfrom=x@a.example; dmarc=pass (p=quarantine dis=none) d=a.example",
  ], "pass a.example - - pass quarantine"],
  [
    "Rspamd",
    ['mx.b.example; dmarc=fail reason="a; dkim=pass" header.from=a.example (policy=reject)'],
    "- - - - fail reject",
  ],
  ["OpenDKIM", ["mx.b.example; dkim-atps=neutral; DKIM = hardfail header.d = A.example"], "- - fail a.example - -"],
  ["results inside a comment", [
    'mx.b.example; arc=pass (i=1; dmarc=pass); spf=fail smtp.mailfrom="x;dkim=pass"@a.example',
  ], "fail a.example - - - -"],
  [
    "an aligned pass comes first",
    [`mx.b.example; dkim=fail header.d=a.example; dkim=pass header.d=e.example; ${DKIM}`],
    "- - pass a.example - -",
  ],
  ["no result", ["mx.b.example; none"], "- - - - - -"],
];
for (const [name, values, brief] of DIALECTS) {
  Deno.test(`Authentication-Results: ${name}`, () =>
    assertHas(read(values.map((value) => `${AR} ${value}`)), { brief }));
}

Deno.test("an empty header.from is null", () => {
  assert.equal(read([`${AR} dmarc=none action=none header.from=;`]).summary.dmarc.header_from, null);
});

Deno.test("sp= applies to a subdomain", () => {
  const lines = [`${AR} mx.google.com; dmarc=fail (p=REJECT sp=NONE) header.from=a.example`];
  assert.equal(read(lines, { from: "ann@news.a.example" }).summary.dmarc.policy, "none");
});

Deno.test("a pass with no domain goes to a signature only when it can be no other", () => {
  const signatures = ["DKIM-Signature: d=a.example; b=AAAA", "DKIM-Signature: d=e.example; b=BB BB"];
  const domain = (rest: string) => read([`${AR} b.example; dkim=pass ${rest}`, ...signatures]).summary.dkim.domain;
  assert.deepEqual([domain("header.b=BBB"), domain("")], ["e.example", null]);
});

Deno.test("identities and signatures state their alignment, and prove nothing", () => {
  const { summary, authenticated } = read(["DKIM-Signature: v=1; a=rsa-sha256; d=A.example; s=k1; b=AAAA"]);
  assert.equal(authenticated, false);
  assert.deepEqual(summary.dkim.signatures, [{
    domain: "a.example",
    selector: "k1",
    algorithm: "rsa-sha256",
    aligned: true,
  }]);
  assert.deepEqual(summary.identities.map(({ role, domain, aligned }) => `${role} ${domain} ${aligned}`), [
    "from a.example true",
    "reply_to d.example false",
    "return_path mail.a.example true",
    "dkim a.example true",
    "message_id host.c.example false",
  ]);
});

Deno.test("padding is cut and reported", () => {
  const omissions = new Omissions();
  const { summary } = read(Array(80).fill(`DKIM-Signature: d=${"a".repeat(20_000)}`), { omissions });
  assert.equal(summary.dkim.signatures.length, 50);
  assert.ok(summary.dkim.signatures[0].domain!.length <= 253);
  assert.equal(omissions.list[0].excessive, true);
});

Deno.test("any headers give a valid summary", () => {
  const name = fc.constantFrom(
    "Received",
    "Authentication-Results",
    "Received-SPF",
    "ARC-Seal",
    "ARC-Authentication-Results",
    "DKIM-Signature",
  );
  const piece = fc.constantFrom(
    ...'; ( ) " \\ = @ [ ] from by with i=1 arc=pass spf=pass dkim= header.d= ::1 192.0.2.1 3 Mar 2026 10:00'.split(
      " ",
    ),
    " ",
    " ",
  );
  const value = fc.array(fc.oneof({ arbitrary: piece, weight: 5 }, fc.string({ unit: "binary" })), { size: "medium" });
  const line = fc.tuple(name, value).map(([key, pieces]) => `${key}: ${pieces.join("")}`);
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      EmlAnalysisSchema.shape.authentication.parse(read(lines).summary);
    }),
    { seed: 8601, numRuns: 300 },
  );
});
