/** Runs the messages under some paths through the workers, for `analyze` and `triage`. */
import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import { type EmlAnalysis, explainRefusal, type Level, LEVELS, type Section } from "../analysis/contract.ts";
import type { Lang } from "../lang.ts";
import { AnalysisPool, type Outcome } from "../workers/mod.ts";
import type { Environment } from "./paths.ts";
import { choosePolicy } from "./policy_file.ts";
import { ProgressBar } from "./progress_bar.ts";
import { readFileLimits, readOrganisation, readVerification } from "./settings.ts";
import { findMail, type Mail } from "./sources/mod.ts";
import { StoredCves } from "./stored_cves.ts";
import { readStoredLists } from "./stored_lists.ts";
import { messageOf, printError, printProgress, streamText } from "./terminal.ts";

const WORKERS = Math.min(navigator.hardwareConcurrency, 4);
/** Results leave in order, so the other workers need this much to go on with behind a slow message. */
const MAX_IN_FLIGHT = 16 * WORKERS;
/** Past it, only one message for each worker is in flight. */
const MAX_BYTES_IN_FLIGHT = 8 * 2 ** 20;

export interface BatchOptions {
  failOn?: Level;
  lang: Lang;
  verify?: boolean;
  policy?: string;
  since?: Date;
  environment: Environment;
}

export interface Analysed {
  name: string;
  analysis: EmlAnalysis;
  json: string;
}

export interface Unreadable {
  file: string;
  reason: string;
}

interface Handlers {
  include?: Section[];
  /** Once the settings are known to be good. */
  onStart?(): Promise<void>;
  /** In the order of the input. */
  onAnalysed(result: Analysed): void | Promise<void>;
}

interface Flight {
  name: string;
  size: number;
  /** How much of the input had been read with it. */
  share: number | null;
  isSettled: boolean;
  result: Promise<{ json: string } | { error: unknown }>;
}

export class Batch {
  readonly unreadable: Unreadable[] = [];
  readonly #options: BatchOptions;
  readonly #bar = new ProgressBar();
  #total = 0;
  #hasReached = false;

  constructor(options: BatchOptions) {
    this.#options = options;
  }

  /** A bad file is named, and the rest go on. */
  async run(paths: readonly string[], { include = [], onStart, onAnalysed }: Handlers): Promise<void> {
    const { lang, verify, policy, since, failOn, environment } = this.#options;
    const { byDefault, dns } = readVerification(environment);
    const maxBytes = readFileLimits(environment).commandFileBytes;
    const shared = {
      lang,
      include,
      verify: verify ?? byDefault,
      organisation: readOrganisation(environment),
      policy: await choosePolicy(policy, environment),
    };
    // A worker gives a file the same sandbox and deadline as the server does.
    const pool = new AnalysisPool({ size: WORKERS, dns });
    await using cves = new StoredCves(environment);
    const analyze = async (mail: Mail) => {
      if ("error" in mail) throw mail.error;
      const id = `req_${randomBytes(12).toString("hex")}`;
      const job = { ...shared, id, createdAt: new Date().toISOString(), filename: basename(mail.name) };
      return { json: jsonOf(await cves.complete(await pool.analyze(mail.bytes, job))) };
    };
    const flights: Flight[] = [];
    let share: number | null = null;
    try {
      pool.useLists(await readStoredLists(environment));
      await pool.ready();
      await onStart?.();
      for await (const mail of findMail(paths, { environment, maxBytes, since, onProgress: (read) => share = read })) {
        const size = "bytes" in mail ? mail.bytes.length : 0;
        while (flights[0]?.isSettled || !hasRoom(flights, size)) await this.#land(flights.shift()!, onAnalysed);
        const result = analyze(mail).catch((error) => ({ error })).finally(() => flight.isSettled = true);
        const flight: Flight = { name: mail.name, size, share, isSettled: false, result };
        flights.push(flight);
        // Before the next message is read, which may be large too.
        while (!hasRoom(flights, 0)) await this.#land(flights.shift()!, onAnalysed);
      }
      while (flights.length > 0) await this.#land(flights.shift()!, onAnalysed);
    } catch (error) {
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
      // The reader has seen enough, as with `| head`. Success must not vouch for messages that were never judged.
      if (failOn && !this.#hasReached) throw new Error("The output was closed before --fail-on could be decided.");
      return;
    } finally {
      this.#bar.clear();
      pool.close();
    }
    if (this.#total === 0) throw new Error("No messages were found.");
  }

  /** Writes to standard output while the batch runs. */
  print(text: string): Promise<void> {
    if (Deno.stdout.isTerminal()) this.#bar.clear();
    return streamText(text);
  }

  warn(text: string): void {
    this.#bar.clear();
    printProgress(`warning: ${text}`);
  }

  /** Tells whether a message reached `failOn`. Throws if one could not be analysed, since an error wins. */
  conclude(): boolean {
    const { length } = this.unreadable;
    if (length > 0) throw new Error(`Could not analyse ${length} of ${this.#total} messages.`);
    return this.#hasReached;
  }

  async #land({ name, share, result }: Flight, onAnalysed: Handlers["onAnalysed"]): Promise<void> {
    const settled = await result, { failOn } = this.#options;
    this.#total++;
    if ("error" in settled) {
      const reason = messageOf(settled.error);
      this.unreadable.push({ file: name, reason });
      this.#bar.clear();
      printError(`${name}: ${reason}`);
    } else {
      const analysis = JSON.parse(settled.json) as EmlAnalysis;
      if (failOn && LEVELS.indexOf(analysis.verdict.level) >= LEVELS.indexOf(failOn)) this.#hasReached = true;
      await onAnalysed({ name, analysis, json: settled.json });
    }
    if (this.#total > 1) this.#bar.show(this.#total, share);
  }
}

function hasRoom(flights: readonly Flight[], size: number): boolean {
  if (flights.length < WORKERS) return true;
  return flights.length < MAX_IN_FLIGHT && flights.reduce((sum, each) => sum + each.size, size) <= MAX_BYTES_IN_FLIGHT;
}

export function jsonOf(outcome: Outcome): string {
  if (outcome.kind === "analysed") return new TextDecoder().decode(outcome.json);
  if (outcome.kind === "refused") throw new Error(explainRefusal(outcome.refusal).en);
  throw new Error(`The analysis failed: ${outcome.kind === "failed" ? outcome.reason : "no worker is free"}.`);
}
