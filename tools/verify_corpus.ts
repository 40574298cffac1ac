/** Sends published signed messages through a real server and a name server on loopback. Argument: the shared folder. */
import { join } from "node:path";
import { startDnsServer } from "../tests/support/dns_server.ts";
import { createKey, startServer } from "../tests/support/process.ts";
import { type Case, type Group, readArcSuite, readStalwart } from "./corpus/verify_cases.ts";

/** The disagreements that are understood: what the service answers, and why. */
const EXPLAINED = new Map<string, { result: string; cause: string }>([
  ["cv_empty", { result: "empty_body", cause: "An empty file is refused before any check." }],
  ["cv_no_headers", { result: "invalid_eml", cause: "A file without headers is refused before any check." }],
  ["ams_fields_c_na", { result: "fail", cause: "Without c=, the suite assumes relaxed; RFC 6376 says simple." }],
  ["ams_fields_h_empty", { result: "fail", cause: "The signature does not cover From, which RFC 6376 requires." }],
]);

interface Finding extends Case {
  suite: string;
  result: string;
  reason: string;
}

/** On a server of its own, because groups give different keys under one name and a server remembers them. */
async function run({ suite, zone, cases }: Group): Promise<Finding[]> {
  await using dns = await startDnsServer(zone);
  await using server = await startServer({
    EMLSCOPE_OFFLINE: "0",
    EMLSCOPE_SYNC: "off",
    EMLSCOPE_DNS_SERVERS: dns.address,
  });
  const { key } = await createKey(server.env, ["--per-minute", "1000"]);
  const findings: Finding[] = [];
  for (const item of cases) {
    const response = await fetch(`${server.url}/v1/eml/analyze?verify=true`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "message/rfc822" },
      body: item.message,
    });
    const { authentication, error } = await response.json();
    const { result, reason } = authentication?.verified[item.method] ?? { result: error.code, reason: error.message };
    findings.push({ ...item, suite, result, reason });
  }
  return findings;
}

/** Joins the groups of a suite whose records do not contradict each other, to start fewer servers. */
function merge(groups: Group[]): Group[] {
  const merged: Group[] = [];
  for (const group of groups) {
    const host = merged.find(({ suite, zone }) =>
      suite === group.suite && [...group.zone].every(([name, text]) => (zone.get(name) ?? text) === text)
    );
    if (!host) merged.push(group);
    else Object.assign(host, { zone: new Map([...host.zone, ...group.zone]), cases: [...host.cases, ...group.cases] });
  }
  return merged;
}

if (Deno.args.length !== 1) {
  console.error("Usage: verify_corpus.ts SHARED_FOLDER");
  Deno.exit(2);
}
const folder = join(Deno.args[0], "mail", "auth");
const groups = [
  ...readStalwart(join(folder, "stalwart-mail-auth")),
  ...readArcSuite(join(folder, "arc-test-suite", "arc-draft-validation-tests.yml")),
];
const findings: Finding[] = [];
for (const group of merge(groups)) findings.push(...await run(group));

for (const [suite, all] of Map.groupBy(findings, ({ suite }) => suite)) {
  const disagreements = all.filter(({ result, expected }) => result !== expected);
  console.log(`${suite}: ${all.length - disagreements.length} of ${all.length} agree`);
  for (const { name, expected, result, reason } of disagreements) {
    const known = EXPLAINED.get(name);
    const isExplained = known?.result === result;
    console.log(
      `  ${name}: expected ${expected}, got ${result}. ${isExplained ? known.cause : `UNEXPLAINED: ${reason}`}`,
    );
    if (!isExplained) Deno.exitCode = 1;
  }
}
