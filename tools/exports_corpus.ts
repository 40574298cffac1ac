/** Holds the exports of all the mail in `DIR` to the STIX and MISP schemas, and each id to one content. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import {
  type Campaign,
  campaignsToMisp,
  campaignsToStix,
  type EmlAnalysis,
  EMPTY_POLICY,
  type MispEvent,
  packPolicy,
  reportedMessage,
  type StixBundle,
} from "../analysis/contract.ts";
import { loadDecoder, RefusedMessage } from "../analysis/mod.ts";
import { filesUnder } from "../cli/evaluation/samples.ts";
import { printLines } from "../cli/terminal.ts";
import { readDecoderFile } from "../workers/decoder_file.ts";
import { analyzeBytes, check } from "./corpus/checks.ts";
import { ExportSchemas } from "./corpus/export_schemas.ts";
import { readArchive } from "./corpus/honest.ts";

const FOLDERS = ["mail", "scenarios", "scenarios-2", "faults"];
const NOT_MAIL = /\.(?:md|tsv|jsonl?|ya?ml)$/;
/** Of the messages that are low, one in this many is analysed twice. All the others are. */
const LOW_STRIDE = 10;
const MAX_SHOWN = { faults: 20, length: 400 };

const [shared = ""] = Deno.args;
if (!existsSync(join(shared, "schemas", "stix"))) {
  console.error(`Usage: deno task corpus:exports DIR\nDIR must hold schemas/, honest/, ${FOLDERS.join("/, ")}/.`);
  Deno.exit(2);
}

const schemas = new ExportSchemas(join(shared, "schemas"));
const policy = packPolicy({ ...EMPTY_POLICY, domains: ["example.com"] });
const faults: string[] = [], campaigns: Campaign[] = [];
/** The digest of what each id stood for. */
const contents = new Map<string, string>();

function disagrees([id, object]: [unknown, unknown]): boolean {
  const digest = createHash("sha1").update(JSON.stringify(object)).digest("base64");
  const known = contents.get(String(id)) ?? digest;
  contents.set(String(id), known);
  return known !== digest;
}

function checkExports(name: string, { stix, events }: { stix: StixBundle; events: MispEvent[] }): void {
  const identified = [
    ...[stix, ...stix.objects ?? []].map((object): [unknown, unknown] => [object.id, object]),
    ...events.flatMap(({ Event }) =>
      [Event, ...Event.Attribute].map((part): [unknown, unknown] => [part.uuid, [Event.uuid, part]])
    ),
  ];
  const found = [
    ...schemas.stix(stix),
    ...events.flatMap((event) => schemas.misp(event)),
    ...identified.filter(disagrees).map(([id]) => `${id} has two contents`),
  ];
  faults.push(...found.map((fault) => `${name}: ${fault}`));
}

function campaignOf(name: string, analysis: EmlAnalysis): Campaign {
  const { verdict: { level, score, category }, indicators } = analysis;
  const { subject, from: { address }, date } = reportedMessage(analysis).message;
  const people = { senders: address ? [address] : [], recipients: [], reporters: [] };
  const seen = { first_seen: date, last_seen: date };
  return { id: name, count: 1, level, score, category, subject, ...people, ...seen, indicators, files: [name] };
}

function checkMessage(name: string, bytes: Uint8Array): void {
  const include = ["stix", "misp"] as const, first = analyzeBytes(bytes, { include });
  checkExports(name, { stix: first.stix!, events: [first.misp!] });
  campaigns.push(campaignOf(name, first));
  if (first.verdict.level === "low" && campaigns.length % LOW_STRIDE) return;
  const createdAt = new Date(Date.now() + 86_400_000).toISOString();
  const second = analyzeBytes(bytes, { include, id: "again", createdAt, filename: "again.eml", lang: "fr", policy });
  checkExports(name, { stix: second.stix!, events: [second.misp!] });
}

async function* readMessages(): AsyncGenerator<{ name: string; bytes: Uint8Array }> {
  for (const path of FOLDERS.flatMap((folder) => filesUnder(join(shared, folder)))) {
    if (!NOT_MAIL.test(path)) yield { name: relative(shared, path), bytes: Deno.readFileSync(path) };
  }
  for (const path of filesUnder(join(shared, "honest"))) if (path.endsWith(".tar.gz")) yield* await readArchive(path);
}

await loadDecoder(await readDecoderFile());
let refused = 0;
for await (const { name, bytes } of readMessages()) {
  try {
    checkMessage(name, bytes);
  } catch (error) {
    if (!(error instanceof RefusedMessage)) throw error;
    refused++;
  }
}
checkExports("campaigns", { stix: campaignsToStix(campaigns), events: campaignsToMisp(campaigns).response });
checkExports("no campaign", { stix: campaignsToStix([]), events: [] });

printLines(faults.slice(0, MAX_SHOWN.faults).map((fault) => fault.slice(0, MAX_SHOWN.length)));
check(
  campaigns.length > 0 && faults.length === 0,
  `exports of ${campaigns.length} messages (${refused} more files refused), alone and as campaigns: ` +
    `${contents.size} ids, ${faults.length} faults`,
);
