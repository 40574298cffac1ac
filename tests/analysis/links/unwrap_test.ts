import assert from "node:assert/strict";
import * as fc from "fast-check";
import { judge, safeLink } from "./inventory.ts";

const URL_ = "https://my-site.example/a?b=1&c=2";
const ENCODED = encodeURIComponent(URL_);
const BASE64 = btoa(URL_).replace(/=+$/, "").replaceAll("/", "_");
const MANDRILL = encodeURIComponent(btoa(JSON.stringify({ p: JSON.stringify({ url: URL_ }) })));

const WRAPPED = {
  gateway: [
    safeLink(URL_),
    `https://statics.teams.cdn.office.net/evergreen-assets/safelinks/1/atp.html?url=${ENCODED}`,
    `https://urldefense.proofpoint.com/v1/url?u=${ENCODED}&k=1`,
    "https://urldefense.proofpoint.com/v2/url?u=https-3A__my-2Dsite.example_a-3Fb-3D1-26c-3D2&d=1",
    `https://urldefense.com/v3/__${URL_}__;!!X!Y$`,
    `https://linkprotect.cudasvc.com/url?a=${ENCODED}&c=E`,
    `https://secure-web.cisco.com/token/${ENCODED}`,
    `https://smex.trendmicro.com:443/wis/clicktime/v1/query?url=${ENCODED}`,
    `https://eu.protection.sophos.com?d=my-site.example&u=${BASE64}`,
    `https://protect.checkpoint.com/v2/r01/___${URL_.replace("//", "/")}___.token`,
    `https://antiphishing.vadesecure.com/v4?f=1&u=${ENCODED}`,
    `https://clicktime.symantec.com/token?u=${ENCODED}`,
    `https://protect2.fireeye.com/v1/url?u=${ENCODED}`,
    `https://urlsand.esvalabs.com/?u=${ENCODED}`,
    `https://checkpoint.url-protection.com/v1/url?o=${ENCODED.replaceAll("%2F", "/")}&g=MQ==`,
    `https://avanan.url-protection.com/v1/r02/url?o=${ENCODED}`,
    `https://atpscan.global.hornetsecurity.com/?d=1&f=2&i=&u=${ENCODED}`,
    `https://link.edgepilot.com/s/0f0f0f0f/token?u=${ENCODED}`,
    `https://linklock.titanhq.com/analyse?url=${ENCODED}&data=1`,
    `https://mibc-fr-01.mailinblack.com/securelink/?url=https://other.example&key=${btoa(`{"url":"${URL_}"}`)}`,
  ],
  redirector: [
    `https://www.google.com/url?q=https://other.example/&url=${ENCODED}`,
    `https://www.google.co.uk/url?q=${ENCODED}`,
    "https://www.google.com/url?q=/amp/s/my-site.example/a%3Fb=1%26c=2",
    "https://x.cdn.ampproject.org/c/s/my-site.example/a?b=1&c=2",
    "https://my--site-example.translate.goog/a?b=1&c=2",
    `https://ad.doubleclick.net/pcs/click?adurl=${ENCODED.slice(8)}`,
    `https://www.bing.com/ck/a?!&&p=1&u=a1${BASE64}`,
    `https://duckduckgo.com/l/?uddg=${ENCODED}`,
    `https://www.youtube.com/redirect?q=${ENCODED}`,
    `https://l.facebook.com/l.php?u=${ENCODED}`,
    `https://www.linkedin.com/safety/go?url=${ENCODED}`,
    `https://slack-redir.net/link?url=${ENCODED}`,
  ],
  tracker: [
    `https://x.r.eu-west-1.awstrack.me/L0/${ENCODED}/1/id`,
    `https://emails.azure.microsoft.com/redirect/?destination=${ENCODED}`,
    `https://click.pstmrk.it/3s/${ENCODED.slice(14)}/id`,
    `https://mandrillapp.com/track/click/1/my-site.example?p=${MANDRILL}`,
    `https://x.mjt.lu/lnk/id/1/${BASE64}`,
  ],
  parameter: [
    `https://gate.example/fmlurlsvc/?url=${ENCODED}`,
    `https://a.example/?to=${BASE64}`,
    `https://a.example/?to=${encodeURIComponent(ENCODED)}`,
    `https://safelinks.protection.outlook.com.other.example/?url=${ENCODED}`,
  ],
};

for (const [kind, urls] of Object.entries(WRAPPED)) {
  for (const url of urls) {
    Deno.test(`unwraps the ${kind} ${url.slice(0, 60)}`, () => {
      const { link, chain, landingHost } = judge(url);
      assert.equal(link.hidden_destination, URL_);
      assert.equal(chain[0].kind, kind);
      assert.equal(link.flags.includes("redirect"), kind !== "gateway");
      assert.equal(landingHost, kind === "parameter" ? link.host : "my-site.example");
    });
  }
}

for (
  const [inner, expected] of [
    ["a*top__;Iw", "a#top"],
    ["?q=c**Ax__;KyM", "?q=c+#x"],
    ["caf**A/*__;w6kr", "caf%C3%A9/+"],
  ]
) {
  Deno.test(`Proofpoint v3 restores ${expected}`, () => {
    const { link } = judge(`https://urldefense.com/v3/__https://example.com/${inner}!!X!Y$`);
    assert.equal(link.hidden_destination, `https://example.com/${expected}`);
  });
}

for (
  const [url, opaque] of [
    ["https://protect-eu.mimecast.com/s/x?domain=a.example", { kind: "gateway", name: "Mimecast", hint: "a.example" }],
    ["https://shared.outlook.inky.com/link?domain=a.example&t=h.x", {
      kind: "gateway",
      name: "INKY",
      hint: "a.example",
    }],
    ["https://m.mailinblack.com/securelink/?url=https://a.example&key=bnVsbA", {
      kind: "gateway",
      name: "Mailinblack",
      hint: "a.example",
    }],
    ["https://atpscan.global.hornetsecurity.com/index.php?atp_str=x", { kind: "gateway", name: "Hornetsecurity" }],
    ["https://www.inky.com/pricing?domain=a.example", null],
    ["https://u1.ct.sendgrid.net/ls/click?upn=x", { kind: "tracker", name: "SendGrid" }],
    [safeLink("%%%"), { kind: "gateway", name: "Microsoft Safe Links" }],
    ["https://www.google.com/search?q=tea", null],
  ] as const
) {
  Deno.test(`leaves ${url} as it is`, () => {
    const facts = judge(url);
    assert.deepEqual([facts.link.hidden_destination, facts.opaque], [null, opaque]);
  });
}

Deno.test("any URL comes back out of nested gateways", async () => {
  await fc.assert(
    fc.property(fc.webUrl({ withFragments: true }), fc.integer({ min: 1, max: 8 }), (url, depth) => {
      fc.pre(URL.canParse(url));
      let wrapped = url;
      for (let i = 0; i < depth; i++) wrapped = safeLink(wrapped);
      const { destination, chain } = judge(wrapped);
      assert.deepEqual([destination.href, chain.length], [new URL(url).href, depth]);
    }),
    { seed: 1 },
  );
});
