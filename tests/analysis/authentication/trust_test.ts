import { assertHas } from "../routing/support.ts";
import { AR, read, received } from "./support.ts";

const OWN = received("mx.b.example");
const GMAIL = received("mx.google.com");
const MICROSOFT = received("x.mail.protection.outlook.com");
const PASS = "spf=pass smtp.mailfrom=a.example; dmarc=pass header.from=a.example";
const FAIL = "spf=fail smtp.mailfrom=a.example; dmarc=fail header.from=a.example";
const FOREFRONT = "X-Forefront-Antispam-Report";
const INTERNAL = "X-MS-Exchange-Organization-AuthAs: Internal";

function arcSet(instance: number, [sealer, results]: [string, string]) {
  return [`ARC-Seal: i=${instance}; d=${sealer}`, `ARC-${AR} i=${instance}; mx.${sealer}; ${results}`];
}

const FORWARDED = [GMAIL, `${AR} mx.google.com; arc=pass; ${FAIL}`];

const CASES: [string, string[], object, string[]?][] = [
  ["a list server's older pass does not hide Gmail's failure", [
    GMAIL,
    `${AR} mx.google.com; ${FAIL}`,
    `${AR} list.example; ${PASS}`,
  ], { authenticated: false, receiver: "mx.google.com", conflictingClaims: [] }],
  ["a lower pass in the receiver's name is a conflict", [
    `${AR} mx.b.example; ${FAIL}`,
    OWN,
    `${AR} mx.b.example; ${PASS}`,
  ], { authenticated: false, conflictingClaims: ["spf=pass", "dmarc=pass"] }],
  ["crossing one provider twice is no conflict", [
    GMAIL,
    `${AR} mx.google.com; ${FAIL}`,
    GMAIL,
    `${AR} mx.google.com; ${PASS}`,
  ], { conflictingClaims: [] }],
  ["a lower header adds no missing method", [`${AR} mx.b.example; spf=none`, OWN, `${AR} mx.b.example; dmarc=pass`], {
    authenticated: false,
  }],
  ["Gmail's header is never merged", [GMAIL, `${AR} mx.google.com; spf=none`, `${AR} mx.google.com; dmarc=pass`], {
    authenticated: false,
  }],
  ["another id below the entry hop is doubtful", [OWN, `${AR} mx.google.com; ${PASS}`], {
    recorded: false,
    receiver: null,
  }],
  ["so is a header with no id", [OWN, `${AR} ${PASS}`], { recorded: false }],
  ["Microsoft writes below its own line", [
    MICROSOFT,
    `${AR} spf=pass (sender IP is 198.51.100.2) smtp.mailfrom=a.example;compauth=pass reason=109`,
  ], {
    authenticated: true,
    receiver: "protection.outlook.com",
    connectingIp: "198.51.100.2",
    compauth: { result: "pass", reason: "109" },
  }],
  ["Amazon's id differs from its host", [
    received("inbound-smtp.us-east-1.amazonaws.com"),
    `${AR} amazonses.com; ${PASS}`,
  ], { authenticated: true }],
  ["a local filter's address is not the peer's", [`${AR} b.example; spf=pass (sender IP is 127.0.0.1)`, OWN], {
    connectingIp: "192.0.2.1",
  }],
  ["a pass for another domain", [`${AR} b.example; dkim=pass header.d=e.example; dmarc=pass header.from=e.example`], {
    authenticated: false,
    dkimPassed: true,
    passedDomains: ["e.example"],
  }],
  ["a pass for the greeting", [`${AR} b.example; spf=pass smtp.helo=a.example`], {
    authenticated: false,
    spfHeloOnly: true,
  }],
  ["Received-SPF stands in", [
    "Received-SPF: SoftFail (mx.b.example: no) client-ip=198.51.100.2; envelope-from=x@a.example;",
    OWN,
  ], { brief: "softfail a.example - - - -", receiver: "mx.b.example", connectingIp: "198.51.100.2" }],
  ["the sender's Received-SPF does not", [OWN, "Received-SPF: pass (mx.e.example: yes)"], { recorded: false }],
  ["an unlisted receiver is skipped", [`${AR} e.example; ${PASS}`, `${AR} mx.b.example; ${FAIL}`, OWN], {
    authenticated: false,
    receiver: "mx.b.example",
  }, ["b.example"]],
  ["Microsoft can be listed", [MICROSOFT, `${AR} ${PASS}`], { authenticated: true }, ["protection.outlook.com"]],
  ["Microsoft is not trusted unlisted", [MICROSOFT, `${AR} ${PASS}`], { recorded: false }, ["b.example"]],
  ["a gateway's results replace the mailbox's", [
    received("mx.google.com", "mx1.pphosted.com"),
    `${AR} mx.google.com; ${FAIL}`,
    `${AR} ppops.net; ${PASS}`,
  ], { authenticated: true, gateway: "ppops.net", earlierPass: { via: "gateway", by: "ppops.net" } }],
  ["greeting as a gateway earns nothing", [
    "Received: from mx1.pphosted.com (unknown [192.0.2.1]) by mx.google.com",
    `${AR} mx.google.com; ${FAIL}`,
    `${AR} ppops.net; ${PASS}`,
  ], { authenticated: false, gateway: null }],
  ["forwarded mail uses the trusted earlier result", [...FORWARDED, ...arcSet(1, ["microsoft.com", PASS])], {
    arcResult: "pass",
    earlierPass: { via: "arc", by: "microsoft.com" },
  }],
  ["an unknown sealer vouches for nothing", [...FORWARDED, ...arcSet(1, ["e.example", PASS])], { earlierPass: null }],
  ["nor does a seal older than an unknown one", [
    ...FORWARDED,
    ...arcSet(2, ["e.example", FAIL]),
    ...arcSet(1, ["google.com", PASS]),
  ], { earlierPass: null }],
  ["nor an unvalidated chain", [GMAIL, `${AR} mx.google.com; ${FAIL}`, ...arcSet(1, ["google.com", PASS])], {
    earlierPass: null,
  }],
  ["Microsoft's oda=1 trusts the sealer", [
    ...arcSet(2, ["microsoft.com", `${FAIL}; arc=pass (0 oda=1)`]),
    `${AR} ${FAIL}`,
    MICROSOFT,
    ...arcSet(1, ["e.example", PASS]),
  ], { earlierPass: { via: "arc", by: "e.example" } }],
  ["Exchange marks internal mail", ["Received: from a ([fe80::1]) by a.b.example with mapi", INTERNAL], {
    internal: true,
  }],
  ["Exchange headers mean nothing elsewhere", [GMAIL, INTERNAL, `${FOREFRONT}: CAT:PHSH;`], {
    internal: false,
    providerVerdict: null,
  }],
  ["Microsoft's phishing verdict", [MICROSOFT, `${FOREFRONT}: SCL:9;CAT:PHSH;`], {
    providerVerdict: { kind: "phishing", evidence: `${FOREFRONT}: CAT:PHSH` },
  }],
  ...["INTOS", "SAP", "FTBP"].map((
    category,
  ) => [`Microsoft's category ${category}`, [MICROSOFT, `${FOREFRONT}: CAT:${category};`], {
    providerVerdict: { kind: "phishing", evidence: `${FOREFRONT}: CAT:${category}` },
  }]),
  ["bulk mail and untrusted copies are no verdict", [
    MICROSOFT,
    `${FOREFRONT}-Untrusted: CAT:PHSH;`,
    `${FOREFRONT}: SCL:6;CAT:BULK;`,
  ], { providerVerdict: null }],
  ["the receiver's spam flag", ["X-Spam-Flag: YES", OWN], {
    providerVerdict: { kind: "spam", evidence: "X-Spam-Flag: YES" },
  }],
  ["the sender's spam flag", [OWN, received("out.a.example"), "X-Spam-Flag: YES"], { providerVerdict: null }],
];
for (const [name, lines, expected, trustedReceivers] of CASES) {
  Deno.test(`trust: ${name}`, () => assertHas(read(lines, { trustedReceivers }), expected));
}
