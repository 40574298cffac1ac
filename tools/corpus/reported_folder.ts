/** Runs the real `triage` on three campaigns that reached one firm directly, attached and forwarded. */
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Campaign } from "../../analysis/contract.ts";
import { runCommand } from "../../tests/support/process.ts";
import { check } from "./checks.ts";

const FIRM = "norvane.example";
/** By the start of the files' names. */
const EXPECTED = {
  "a-": { recipients: ["alice", "bob", "carol", "david", "farid"], reporters: ["david", "farid"] },
  "b-": { recipients: ["paul"], reporters: ["paul"] },
  "c-": { recipients: ["farid", "gael"], reporters: ["farid"] },
};

export async function checkReportedFolder(folder: string): Promise<void> {
  const { code, stdout, stderr } = await runCommand(["triage", folder, "--json"]);
  check(code === 0, `reported: triage ends with ${code} ${stderr}`.trim());
  if (code !== 0) return;
  const { campaigns } = JSON.parse(stdout) as { campaigns: Campaign[] };
  check(campaigns.length === Object.keys(EXPECTED).length, `reported: ${campaigns.length} campaigns`);
  for (const [prefix, people] of Object.entries(EXPECTED)) {
    const names = readdirSync(folder).filter((name) => name.startsWith(prefix)).sort();
    const campaign = campaigns.find(({ files }) => isDeepStrictEqual(files.map((file) => basename(file)), names));
    check(campaign !== undefined, `reported/${prefix}*: one campaign of ${names.length} messages`);
    if (!campaign) continue;
    check(campaign.level !== "low", `reported/${prefix}*: ${campaign.level}`);
    for (const role of ["recipients", "reporters"] as const) {
      const isRight = isDeepStrictEqual(campaign[role], people[role].map((name) => `${name}@${FIRM}`));
      check(isRight, `reported/${prefix}*: ${role} ${campaign[role].join(", ")}`);
    }
    const values = campaign.indicators.map(({ value }) => value);
    const own = values.filter((value) => value.includes(FIRM));
    check(
      values.length > 0 && own.length === 0,
      `reported/${prefix}*: ${values.length} indicators, ${own.length} of them the firm's`,
    );
  }
}
