import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parse } from "yaml";
import { EMPTY_POLICY, type Policy } from "../../../analysis/contract.ts";
import { EXAMPLE_POLICY, policyJsonSchema, readPolicy } from "../../../policies/mod.ts";

const DIGITS = "01234567890123456789012345678901", EXPONENT = `1e5${"0".repeat(29)}`;
const CLEAN: Policy = {
  domains: ["corp.example"],
  trusted_receivers: ["mx.corp.example"],
  vips: [{ name: "Zoé Aubrac", addresses: ["zoe@corp.example"] }],
  partners: [{ name: "1907", domains: ["xn--bcher-kva.example"] }],
  vendors: [],
  simulations: [{ name: "Drill", dkim_domains: [], ips: ["192.0.2.0/24"], header: "X-Drill" }],
  allow: ["aunt@gmail.com", "letter.example"],
  block: {
    domains: ["bad.example", "duckdns.org"],
    urls: ["https://bad.example/A"],
    emails: [],
    ips: [],
    hashes: [DIGITS, EXPONENT],
  },
  signals: { html_form: 0 },
  rules: [{ id: "has_file", label: { en: "A file", fr: "Un fichier" }, points: 25, when: "size(attachments) > 0" }],
};
const TYPED = `# Ours
---
domains: CORP.Example.
trusted_receivers: MX.corp.example
vips: { name: " Zoe\u0301  Aubrac", addresses: "<Zoe[at]corp.example>" }
partners:
  name: 1907
  domains: Bücher.example
vendors:
simulations: { name: Drill, dkim_domains: ~, ips: 192.0.2.7/24, header: "X-Drill:" }
allow: [aunt@gmail.com, &letter letter.example, *letter, ""]
block:
  domains:
    - BAD[.]example
    - *.duckdns.org
    -
  urls: hxxps://bad[.]example/A
  emails: null
  hashes: [${DIGITS}, ${EXPONENT}]
signals: { html_form: "0" }
rules:
  id: has_file
  label: { en: A file, fr: Un fichier }
  points: 25.0
  when: >
    size(attachments) > 0
`;

for (
  const [name, bytes] of Object.entries({
    "typed by hand": Buffer.from(TYPED),
    "with a byte-order mark and CRLF": Buffer.from(`\ufeff${TYPED.replaceAll("\n", "\r\n")}`),
    "with CR": Buffer.from(TYPED.replaceAll("\n", "\r")),
    "with a closing ---": Buffer.from(`${TYPED}---\n`),
    "in UTF-16LE": Buffer.from(`\ufeff${TYPED}`, "utf16le"),
    "in UTF-16BE": Buffer.from(`\ufeff${TYPED}`, "utf16le").swap16(),
    "in UTF-16 with no mark": Buffer.from(TYPED, "utf16le"),
    "as compact JSON": Buffer.from(JSON.stringify(CLEAN)),
    "as JSON with tabs and $schema": Buffer.from(JSON.stringify({ $schema: "policy.json", ...CLEAN }, null, "\t")),
  })
) {
  Deno.test(`a policy ${name} reads as the clean one`, async () => {
    assert.deepEqual((await readPolicy(bytes)).policy, CLEAN);
  });
}

for (const text of ["", "# Later\n", "---\n", "{}", "null", "block:\nsignals:\nrules:\n", 'block: ""\nsignals: []']) {
  Deno.test(`${JSON.stringify(text)} is the empty policy`, async () => {
    assert.deepEqual(await readPolicy(Buffer.from(text)), { policy: EMPTY_POLICY, source: text });
  });
}

Deno.test("500 names and 40,000 blocked domains fit", async () => {
  const vips = Array.from({ length: 500 }, (_, at) => `  - name: Person ${at}\n    addresses: [p${at}@corp.example]\n`);
  const domains = Array.from({ length: 40_000 }, (_, at) => `    - d${at}.example\n`);
  const { policy } = await readPolicy(Buffer.from(`vips:\n${vips.join("")}block:\n  domains:\n${domains.join("")}`));
  assert.deepEqual([policy.vips.length, policy.block.domains.length], [500, 40_000]);
});

Deno.test("the JSON Schema takes what the reader takes, and knows the keys and signals", async () => {
  const validate = new Ajv2020({ allowUnionTypes: true }).compile(await policyJsonSchema());
  const single = { domains: "a.example", vendors: null, vips: { name: "A B", addresses: "a@a.example" }, block: null };
  for (const good of [CLEAN, EMPTY_POLICY, parse(EXAMPLE_POLICY), single, null]) {
    assert.ok(validate(good), JSON.stringify(validate.errors));
  }
  const [rule] = CLEAN.rules;
  for (
    const bad of [
      { domain: [] },
      { block: { url: [] } },
      { vips: [{}] },
      { signals: { html_forms: 1 } },
      { signals: { html_form: 101 } },
      { rules: { ...rule, id: "Has File" } },
      { rules: { ...rule, label: { en: "A file" } } },
      { rules: Array(201).fill(rule) },
    ]
  ) assert.equal(validate(bad), false, JSON.stringify(bad));
});

Deno.test("the JSON Schema describes each key", async () => {
  const { properties } = await policyJsonSchema() as { properties: Record<string, { description?: string }> };
  assert.deepEqual(Object.keys(EMPTY_POLICY).filter((key) => !properties[key].description), []);
});
