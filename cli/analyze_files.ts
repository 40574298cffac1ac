import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import { type EmlAnalysis, explainRefusal, type Level, LEVELS, type Section, SECTIONS } from "../analysis/contract.ts";
import type { Lang } from "../lang.ts";
import { AnalysisPool, type Outcome } from "../workers/mod.ts";
import { COLUMNS, printTable, type Row, rowOf, shorten } from "./listing.ts";
import { findMail, type Mail } from "./sources/mod.ts";
import type { Environment } from "./paths.ts";
import { choosePolicy } from "./policy_file.ts";
import { readFileLimits, readOrganisation, readVerification } from "./settings.ts";
import { StoredCves } from "./stored_cves.ts";
import { readStoredLists } from "./stored_lists.ts";
import { summarize } from "./summary.ts";
import {
  csvRecord,
  type Line,
  messageOf,
  printable,
  printError,
  printLines,
  showStatus,
  streamText,
} from "./terminal.ts";
import { readChoices } from "./values.ts";

/** Also the number of messages in flight, which bounds memory. */
const WORKERS = Math.min(navigator.hardwareConcurrency, 4);

export interface AnalyzeOptions {
  json?: boolean;
  csv?: boolean;
  failOn?: Level;
  lang: Lang;
  include?: string;
  verify?: boolean;
  policy?: string;
  environment: Environment;
}

/** Tells whether a message reached `failOn`. A bad file is reported, the rest go on, and the command fails at the end. */
export async function analyzeFiles(paths: readonly string[], options: AnalyzeOptions): Promise<boolean> {
  const { json, csv, failOn, lang, environment } = options;
  const { byDefault, dns } = readVerification(environment);
  const maxBytes = readFileLimits(environment).commandFileBytes;
  const shared = {
    lang,
    verify: options.verify ?? byDefault,
    include: readSections(options.include),
    organisation: readOrganisation(environment),
    policy: await choosePolicy(options.policy, environment),
  };
  // A worker gives a file the same sandbox and deadline as the server does.
  const pool = new AnalysisPool({ size: WORKERS, dns });
  await using cves = new StoredCves(environment);
  let failures = 0;
  let total = 0;
  let reached = false;
  let summary: Line[] = [];
  const rows: Row[] = [];
  const pending: Promise<{ name: string; text?: string; error?: unknown }>[] = [];
  const analyze = async (mail: Mail) => {
    if ("error" in mail) throw mail.error;
    const id = `req_${randomBytes(12).toString("hex")}`;
    const job = { ...shared, id, createdAt: new Date().toISOString(), filename: basename(mail.name) };
    return jsonOf(await cves.complete(await pool.analyze(mail.bytes, job)));
  };
  const reportOldest = async () => {
    const { name, text, error } = await pending.shift()!;
    total++;
    showStatus("");
    if (text === undefined) {
      failures++;
      return printError(`${name}: ${messageOf(error)}`);
    }
    const analysis = JSON.parse(text) as EmlAnalysis;
    const row = rowOf(analysis, name);
    if (failOn && LEVELS.indexOf(row.level) >= LEVELS.indexOf(failOn)) reached = true;
    if (json) await streamText(`${printable(text)}\n`);
    else if (csv) await streamText(csvRecord(COLUMNS.map((column) => row[column])));
    else if (rows.push(shorten(row)) === 1) summary = summarize(analysis, name);
    if (total > 1) showStatus(`${total} messages analysed…`);
  };
  try {
    pool.useLists(await readStoredLists(environment));
    await pool.ready();
    if (csv) await streamText(csvRecord(COLUMNS));
    for await (const mail of findMail(paths, { environment, maxBytes })) {
      const { name } = mail;
      pending.push(analyze(mail).then((text) => ({ name, text }), (error) => ({ name, error })));
      if (pending.length >= WORKERS) await reportOldest();
    }
    while (pending.length > 0) await reportOldest();
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    // The reader has seen enough, as with `| head`. Success must not vouch for messages that were never judged.
    if (failOn && !reached) throw new Error("The output was closed before --fail-on could be decided.");
    if (failures === 0) return reached;
  } finally {
    showStatus("");
    pool.close();
  }
  if (total === 0) throw new Error("No messages were found.");
  if (rows.length === 1) printLines(summary);
  else if (rows.length > 1) printTable(rows);
  if (failures > 0) throw new Error(`Could not analyse ${failures} of ${total} messages.`);
  return reached;
}

function readSections(text: string | undefined): Section[] {
  try {
    return text === undefined ? [] : readChoices(text, SECTIONS);
  } catch (error) {
    throw new Error(`--include is invalid. ${messageOf(error)}`);
  }
}

export function jsonOf(outcome: Outcome): string {
  if (outcome.kind === "analysed") return new TextDecoder().decode(outcome.json);
  if (outcome.kind === "refused") throw new Error(explainRefusal(outcome.refusal).en);
  throw new Error(`The analysis failed: ${outcome.kind === "failed" ? outcome.reason : "no worker is free"}.`);
}
