import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import { type EmlAnalysis, explainRefusal, MAX_FILE_BYTES, type Section, SECTIONS } from "../analysis/contract.ts";
import type { Lang } from "../lang.ts";
import { AnalysisPool, type Outcome } from "../workers/mod.ts";
import { findMail } from "./mail_sources.ts";
import type { Environment } from "./paths.ts";
import { readOrganisation, readVerification } from "./settings.ts";
import { StoredCves } from "./stored_cves.ts";
import { summarize } from "./summary.ts";
import { messageOf, printError, printLines } from "./terminal.ts";
import { readChoices } from "./values.ts";

export interface AnalyzeOptions {
  json?: boolean;
  lang: Lang;
  include?: string;
  verify?: boolean;
  environment: Environment;
}

/** Prints each analysis in turn. A bad file is reported, the rest go on, and the command fails at the end. */
export async function analyzeFiles(paths: readonly string[], options: AnalyzeOptions): Promise<void> {
  const { json, lang, environment } = options;
  const { byDefault, dns } = readVerification(environment);
  const shared = {
    lang,
    verify: options.verify ?? byDefault,
    include: readSections(options.include),
    organisation: readOrganisation(environment),
  };
  // A worker gives a file the same sandbox and deadline as the server does.
  const pool = new AnalysisPool({ size: 1, dns });
  await using cves = new StoredCves(environment);
  let failures = 0;
  let total = 0;
  try {
    await pool.ready();
    for await (const mail of findMail(paths, environment)) {
      const path = mail.name;
      total++;
      let analysis: string;
      try {
        if ("error" in mail) throw mail.error;
        const id = `req_${randomBytes(12).toString("hex")}`;
        const createdAt = new Date().toISOString();
        const outcome = await pool.analyze(mail.bytes, { ...shared, id, createdAt, filename: basename(path) });
        analysis = jsonOf(await cves.complete(outcome));
      } catch (error) {
        failures++;
        printError(`${path}: ${messageOf(error)}`);
        continue;
      }
      printLines(json ? [analysis] : summarize(JSON.parse(analysis) as EmlAnalysis, path));
    }
  } finally {
    pool.close();
  }
  if (failures > 0) throw new Error(`Could not analyse ${failures} of ${total} messages.`);
}

function readSections(text: string | undefined): Section[] {
  try {
    return text === undefined ? [] : readChoices(text, SECTIONS);
  } catch (error) {
    throw new Error(`--include is invalid. ${messageOf(error)}`);
  }
}

/** Counts bytes as they arrive, because a pipe has no size to ask for. */
export async function readMail(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const { isDirectory } = await Deno.stat(path).catch((error) => {
    throw error instanceof Deno.errors.NotFound ? new Error("No such file.") : error;
  });
  if (isDirectory) throw new Error("This is a folder. Name the files in it, for example with *.eml.");
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (await Deno.open(path)).readable) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new Error(`The file is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB.`);
    chunks.push(chunk);
  }
  if (size === 0) throw new Error("The file is empty.");
  // Copied, because the pool takes the whole buffer and a small Buffer shares its own.
  return new Uint8Array(Buffer.concat(chunks));
}

export function jsonOf(outcome: Outcome): string {
  if (outcome.kind === "analysed") return new TextDecoder().decode(outcome.json);
  if (outcome.kind === "refused") throw new Error(explainRefusal(outcome.refusal).en);
  throw new Error(`The analysis failed: ${outcome.kind === "failed" ? outcome.reason : "no worker is free"}.`);
}
