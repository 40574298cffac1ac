/** `cve match`. */
import {
  CVE_SEVERITIES,
  type CveMatch,
  type Cves,
  type CveSeverity,
  matchInventory,
  MAX_INVENTORY_BYTES,
  readInventory,
} from "../cve/mod.ts";
import { type Environment, resolveTyped } from "./paths.ts";
import { csvRecord, type Line, messageOf, printJson, printLines, printProgress, streamText } from "./terminal.ts";

const MAX_SHOWN_CVES = 15;
const MAX_SHOWN_NAME = 200;
const COLUMNS = ["component", "status", "products", "cve", "severity", "cvss", "kev", "epss", "fixed_in", "certainty"];
const INCOMPLETE = "The database is not whole yet, so CVEs may be missing. Run `emlscope cve sync`.";

type Result = CveMatch["results"][number];

export interface MatchOptions {
  json?: boolean;
  csv?: boolean;
  failOn?: "kev" | CveSeverity;
}

/** From the command's words: a file, a CPE or package URL, or a product and its version. */
export async function readComponents(words: string[], environment: Environment): Promise<unknown[]> {
  const [first] = words;
  if (words.length > 1) return [{ product: words.slice(0, -1).join(" "), version: words.at(-1) }];
  if (/^(?:cpe|pkg):/i.test(first)) return [{ [/^cpe/i.test(first) ? "cpe" : "purl"]: first }];
  try {
    const chunks = first === "-" ? Deno.stdin.readable : (await Deno.open(resolveTyped(first, environment))).readable;
    return readInventory(await readUpToLimit(chunks));
  } catch (error) {
    const isMissing = error instanceof Deno.errors.NotFound;
    throw new Error(`${first}: ${isMissing ? "No such file. For a product, give its version too." : messageOf(error)}`);
  }
}

async function readUpToLimit(chunks: AsyncIterable<Uint8Array<ArrayBuffer>>): Promise<Uint8Array> {
  const kept = [];
  let size = 0;
  for await (const chunk of chunks) {
    kept.push(chunk);
    if ((size += chunk.length) <= MAX_INVENTORY_BYTES) continue;
    throw new Error(`The file is over the limit of ${MAX_INVENTORY_BYTES / 2 ** 20} MiB.`);
  }
  return await new Blob(kept).bytes();
}

/** Tells whether a CVE reached `failOn`. */
export async function matchComponents(
  { store, sync }: Cves,
  { entries, json, csv, failOn }: MatchOptions & { entries: unknown[] },
): Promise<boolean> {
  // A gate that passes on an empty database would vouch for everything.
  if (failOn && !(await store.counts()).total) throw new Error("The database is empty: run cve sync.");
  const match = await matchInventory(entries, { store, status: await sync.status(), lang: "en" });
  if (json) printJson(match);
  else if (csv) await streamText([COLUMNS, ...match.results.flatMap(toRows)].map(csvRecord).join(""));
  else printLines([...match.results.flatMap(toLines), tally(match.results)]);
  if (!match.complete) printProgress(`warning: ${INCOMPLETE}`);
  return !!failOn && match.results.some((result) => reaches(result, failOn));
}

/** The exploited CVEs come first. */
function reaches({ cves, highest_severity: highest }: Result, failOn: "kev" | CveSeverity): boolean {
  if (failOn === "kev") return cves[0]?.kev ?? false;
  return highest !== null && CVE_SEVERITIES.indexOf(highest) >= CVE_SEVERITIES.indexOf(failOn);
}

function nameOf({ component }: Result): string {
  const { purl, cpe, vendor, product, name, version } = Object(component);
  const words = [purl || cpe].find((each) => each && typeof each === "string") ??
    [vendor, product ?? name, version].filter((each) => each && typeof each !== "object").join(" ");
  return (words || JSON.stringify(component)).slice(0, MAX_SHOWN_NAME);
}

function toRows(result: Result): (string | number)[][] {
  const start = [nameOf(result), result.status, result.products.join("|")];
  const ends = result.cves.map(({ id, severity, cvss, kev, epss, fixed_in, certainty }) => [
    id,
    severity,
    cvss.score ?? "",
    String(kev),
    epss?.score ?? "",
    fixed_in ?? "",
    certainty,
  ]);
  return (ends.length ? ends : [COLUMNS.slice(start.length).fill("")]).map((end) => [...start, ...end]);
}

function toLines(result: Result): Line[] {
  const { status, reason, products, total, cves } = result, name = nameOf(result), taken = products.join(", ");
  if (status === "none_known") return [{ text: `${name}: no CVE known for this version (${taken})`, tone: "green" }];
  if (status === "unknown_product") {
    return [{
      text: `${name}: unknown product. ${reason ?? (taken && `Nearest: ${taken}`)}`.trimEnd(),
      tone: "yellow",
    }];
  }
  const shown = cves.slice(0, MAX_SHOWN_CVES).map(({ id, severity, cvss, kev, fixed_in, certainty }) =>
    `  ${id.padEnd(16)}${`${severity} ${cvss.score ?? ""}`.padEnd(15)}${(kev ? "KEV" : "").padEnd(5)}` +
    `${certainty.padEnd(11)}${fixed_in ? `fixed in ${fixed_in}` : ""}`.trimEnd()
  );
  return [
    { text: `${name}: affected by ${total} (${taken})`, tone: "red" },
    ...shown,
    ...total > shown.length ? [`  and ${total - shown.length} more: see --json or --csv`] : [],
  ];
}

function tally(results: Result[]): string {
  const count = (wanted: Result["status"]) => results.filter(({ status }) => status === wanted).length;
  return `${count("affected")} affected, ${count("none_known")} with none known, ${count("unknown_product")} unknown.`;
}
