import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { MAX_POLICY_BYTES, PolicyError, readPolicy } from "../../../policies/mod.ts";

async function refusalOf(text: string | Uint8Array): Promise<PolicyError> {
  const error = await readPolicy(Buffer.from(text)).catch((error) => error);
  assert.ok(error instanceof PolicyError, String(error));
  return error;
}

function rule(fields: Record<string, unknown> = {}): string {
  return `\n  - ${JSON.stringify({ id: "a", label: "A", points: 5, when: "true", ...fields })}`;
}

function times(count: number, line: (at: number) => string): string {
  return Array.from({ length: count }, (_, at) => line(at)).join("");
}

const FAULTS: [text: string, path: string, line: number | null, message: RegExp][] = [
  ["vips:\n- name: A\n  addresses:\n  - a@a.example\n  - a.example", "vips[0].addresses[1]", 5, /found a domain/],
  ["vips:\n  name: A\n  adresses: a@a.example", "vips[0].adresses", 3, /nearest is "addresses"/],
  ["\nvips:\n  - addresses: a@a.example", "vips[0].name", 3, /required/],
  ["vips: [Ann Lee]", "vips[0]", 1, /Expected keys \(name, addresses\)/],
  [`vips: { name: ${"a".repeat(101)} }`, "vips[0].name", 1, /1 to 100 characters/],
  ["allow:\nblocklist: []", "blocklist", 2, /nearest is "block"/],
  ["signals:\n  html_from: 3", "signals.html_from", 2, /nearest is "html_form"/],
  ["signals: { constructor: 3 }", "signals.constructor", 1, /Unknown signal/],
  ["signals: { html_form: 101 }", "signals.html_form", 1, /0 to 100/],
  ["signals: { html_form: -1 }", "signals.html_form", 1, /0 to 100/],
  ["signals: { html_form: 2.5 }", "signals.html_form", 1, /whole number/],
  ["simulations: { name: A, header: X-Drill }", "simulations[0]", 1, /anyone can write a header/],
  ["simulations: { name: A }", "simulations[0]", 1, /needs dkim_domains or ips/],
  ["simulations: { name: A, ips: 0.0.0.0/0 }", "simulations[0].ips[0]", 1, /too wide/],
  ["simulations: { name: A, dkim_domains: gmail.com }", "simulations[0].dkim_domains[0]", 1, /free-mail/],
  ['simulations: { name: A, ips: 192.0.2.1, header: "X-A: b" }', "simulations[0].header", 1, /no value/],
  ["allow: '@GMAIL.com'", "allow[0]", 1, /free-mail/],
  ["vendors: outlook.com", "vendors[0]", 1, /free-mail/],
  ["domains: yahoo.fr", "domains[0]", 1, /free-mail/],
  ["partners: { name: A, domains: gmx.de }", "partners[0].domains[0]", 1, /free-mail/],
  ["partners: { name: A }", "partners[0]", 1, /needs a domain/],
  ["allow: github.io", "allow[0]", 1, /public suffix/],
  ["block: { domains: co.uk }", "block.domains[0]", 1, /public suffix/],
  ["block: { hashes: abc }", "block.hashes[0]", 1, /Expected an MD5/],
  ["trusted_receivers: a b", "trusted_receivers[0]", 1, /server's name/],
  ["trusted_receivers: co.uk", "trusted_receivers[0]", 1, /server's name/],
  [`rules:${rule()}${rule()}`, "rules[1].id", 3, /Another rule/],
  [`rules:${rule({ id: "A-b" })}`, "rules[0].id", 2, /lower-case/],
  [`rules:${rule({ label: { en: "A" } })}`, "rules[0].label.fr", 2, /required/],
  [`rules:${rule({ label: "a".repeat(201) })}`, "rules[0].label", 2, /1 to 200/],
  [`rules:${rule({ label: "\x1b[2J" })}`, "rules[0].label", 2, /control character/],
  [`rules:${rule({ when: "mesage.subject == 'a'" })}`, "rules[0].when", 2, /condition is faulty.*mesage/],
  [`rules:${rule({ when: " " })}`, "rules[0].when", 2, /condition is faulty/],
  [`rules:${times(201, (at) => rule({ id: `r${at}` }))}`, "rules", 1, /At most 200/],
  ["rules:\n  when: ! true", "rules.when", 2, /in quotes/],
  ["allow: a.example\nallow: b.example", "allow", 2, /twice/],
  ['{"__proto__": {"allow": "a.example"}}', "__proto__", 1, /cannot be a key/],
  ["allow: a.example\n---\nallow: b.example", "", 2, /second YAML document/],
  ["allow:\n\t- a.example", "", 2, /not valid YAML/],
  ['{"allow": ["a.example"', "", 1, /not valid YAML/],
  ["allow: *friends", "allow", 1, /No anchor/],
  ["- a.example", "", 1, /Expected keys/],
];

for (const [text, path, line, message] of FAULTS) {
  Deno.test(`${JSON.stringify(text.slice(0, 70))} is refused at ${path || "its top"}`, async () => {
    const { faults } = await refusalOf(text);
    assert.deepEqual(faults.map((fault) => [fault.path, fault.line]), [[path, line]]);
    assert.match(faults[0].message.en, message);
  });
}

const EXCESSES: [name: string, text: string, message: RegExp][] = [
  ["a text over 1 MiB", `#${"a".repeat(MAX_POLICY_BYTES)}`, /larger than 1 MiB/],
  [
    "aliases of aliases",
    `a0: &a0 []\n${times(9, (at) => `a${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]\n`)}`,
    /60000/,
  ],
  ["aliases of a long text", `a: &a ${"a".repeat(4000)}\nb: [${"*a,".repeat(300)}]`, /aliases are expanded/],
  ["an alias inside its anchor", "a: &a [*a]", /nested/],
  ["deep nesting", "[".repeat(100_000), /nested/],
  ["too many values", `[${"a,".repeat(60_001)}]`, /60000/],
  ["too many lines", `a: |\n a${"\n".repeat(100_001)}`, /100000 lines/],
  ["too many keys", times(1001, (at) => `k${at}:\n`), /1000 keys/],
  [
    "URLs that swell when encoded",
    `block:\n urls:\n${times(400, (at) => ` - a.example/${at}${"é".repeat(1000)}\n`)}`,
    /2 MiB/,
  ],
];

for (const [name, text, message] of EXCESSES) {
  Deno.test(`a policy is refused for ${name}`, async () => assert.match((await refusalOf(text)).message, message));
}

Deno.test("a legacy charset is refused at its first accent", async () => {
  const { message } = await refusalOf(Buffer.from("vips:\r\n  name: Zoé Aubrac", "latin1"));
  assert.match(message, /^line 2: .* Save the file as UTF-8/);
});

Deno.test("faults of every stage are listed together, in the order of their lines", async () => {
  const { faults } = await refusalOf(`signals: { nope: 1 }\nx: 1\nallow: a\nallow: b\nrules:${rule({ when: "1 +" })}`);
  assert.deepEqual(faults.map(({ path }) => path), ["signals.nope", "x", "allow[0]", "allow", "rules[0].when"]);
});

Deno.test("twenty faults are listed, and the rest are said", async () => {
  const { faults } = await refusalOf(`allow:\n${"- a\n".repeat(500)}`);
  assert.equal(faults.length, 21);
  assert.match(faults[20].message.en, /more faults/);
});

Deno.test("what a fault quotes is short and inert", async () => {
  const text = `\x1b[2J\n\u202e${"a".repeat(900)}`;
  const { message } = await refusalOf(JSON.stringify({ allow: text, [text]: 1 }));
  assert.equal(message.split("\n").length, 2);
  assert.ok(message.includes("\\u001b[2J\\u000a\\u202e") && !message.includes("\x1b") && message.length < 400, message);
});
