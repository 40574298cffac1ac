import { Campaigns, MAX_RECIPIENTS } from "../../campaigns/mod.js";
import { Batch, type BatchOptions } from "../batch.ts";
import { streamText } from "../terminal.ts";
import { toCsv, toJson, toMisp, toStix } from "./data.ts";
import type { Findings } from "./findings.ts";
import { toMarkdown } from "./markdown.ts";
import { toText } from "./text.ts";

/** Each gives its text in pieces, so that a large mailbox's is never in memory whole. */
const WRITERS = { json: toJson, csv: toCsv, markdown: toMarkdown, stix: toStix, misp: toMisp };
export type Format = keyof typeof WRITERS;

const WRITE_LENGTH = 64 * 1024;

export interface TriageOptions extends BatchOptions {
  format?: Format;
}

/** Tells whether a message reached `failOn`. A bad file is reported, the rest go on, and the command fails at the end. */
export async function triage(paths: readonly string[], options: TriageOptions): Promise<boolean> {
  const batch = new Batch(options), campaigns = new Campaigns();
  await batch.run(paths, {
    onAnalysed({ name, analysis }) {
      const { recipientsLeftOut } = campaigns.add(analysis, name);
      if (recipientsLeftOut > 0) batch.warn(`${name}: only the first ${MAX_RECIPIENTS} recipients are listed.`);
    },
  });
  const findings: Findings = { campaigns: campaigns.list(), unreadable: batch.unreadable, lang: options.lang };
  await write((options.format ? WRITERS[options.format] : toText)(findings));
  return batch.conclude();
}

async function write(pieces: Iterable<string>): Promise<void> {
  let text = "";
  try {
    for (const piece of pieces) {
      if ((text += piece).length < WRITE_LENGTH) continue;
      await streamText(text);
      text = "";
    }
    await streamText(text);
  } catch (error) {
    // The reader has seen enough. Every message was judged, so the exit status still holds.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}
