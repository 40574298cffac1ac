/** What is fuzzed. A target throws when it finds a fault. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { EmlAnalysisSchema, HARD_LIMITS, SECTIONS } from "../../analysis/contract.ts";
import { analyze, loadDecoder, RefusedMessage } from "../../analysis/mod.ts";
import { RecordFile } from "../../cve/sources/record_file.ts";
import { FeedError } from "../../feeds/mod.ts";
import { ApiError } from "../../routes/errors/api_error.ts";
import { parseMultipart } from "../../routes/upload/multipart.ts";
import { nvdCve, programCve } from "../../tests/cve/record/samples.ts";
import { OPTIONS, toBytes } from "../../tests/support/mail.ts";
import { runInterruptibly } from "../../workers/deadline.ts";
import { readDecoderFile } from "../../workers/decoder_file.ts";
import { readModelFile } from "../../workers/model_file.ts";
import { isDefect } from "./defects.ts";
import { grownMessage } from "./growth.ts";
import { damagedMessage } from "./messages.ts";
import type { Data, Mutator } from "./mutator.ts";

export interface Target {
  /** The error with which it may turn an input down. */
  refusal: abstract new (...parameters: never[]) => Error;
  /** Whether its input grows with the scale. */
  grows?: boolean;
  /** Building the input is no part of what `run` costs. */
  prepare(mutator: Mutator, scale: number): { label: string; input: Data; run(): void | Promise<void> };
}

const FORM = '--b\r\nContent-Disposition: form-data; name="lang"\r\n\r\nfr\r\n' +
  `--b\r\nContent-Disposition: form-data; name="file"; filename="a.eml"; filename*=utf-8''%C3%A9.eml\r\n\r\n` +
  "Subject: Notes\r\n\r\nHello\r\n--b--\r\n";

const FEEDS = [
  { resultsPerPage: 2, totalResults: 2, vulnerabilities: [{ cve: nvdCve() }, { cve: nvdCve() }] },
  [programCve(), nvdCve()],
  programCve(),
].map((feed) => JSON.stringify(feed));

await loadDecoder(await readDecoderFile());
const model = readModelFile();

/** Throws the first defect of an inspector too, which the analysis itself passes off as a damaged file. */
export function checkAnalysis(input: Data, { lang = "en", engine = analyze } = {}): void {
  const damage: unknown[] = [];
  try {
    const analysis = engine(toBytes(input), { ...OPTIONS, include: SECTIONS, lang }, {
      model,
      onDamage: (error) => damage.push(error),
    });
    const { score, signals } = EmlAnalysisSchema.parse(analysis).verdict;
    assert.equal(score, Math.min(100, signals.reduce((sum, { points }) => sum + points, 0)));
  } catch (error) {
    throw damage.find(isDefect) ?? error;
  }
  const defect = damage.find(isDefect);
  if (defect) throw defect;
}

export const ANALYSIS: Target = {
  refusal: RefusedMessage,
  prepare(mutator) {
    const input = damagedMessage(mutator), lang = mutator.pick(["en", "fr"]);
    return { label: "analysis", input, run: () => checkAnalysis(input, { lang }) };
  },
};

export const GROWTH: Target = {
  refusal: RefusedMessage,
  grows: true,
  prepare(mutator, scale) {
    const { label, input } = grownMessage(mutator, scale);
    const run = () => runInterruptibly(() => checkAnalysis(input), HARD_LIMITS.analysis_seconds * 1000);
    return { label: `growth of ${label}`, input, run };
  },
};

export const UPLOAD: Target = {
  refusal: ApiError,
  prepare(mutator) {
    const input = Uint8Array.from(mutator.mutate(FORM));
    function run() {
      const parts = parseMultipart(input, "b");
      assert.ok(parts.reduce((sum, { content }) => sum + content.length, 0) < input.length);
    }
    return { label: "upload", input, run };
  },
};

export const FEED: Target = {
  refusal: FeedError,
  prepare(mutator) {
    const input = mutator.mutate(mutator.pick(FEEDS), mutator.pick(FEEDS)), chunkBytes = 3 + mutator.below(200);
    async function run() {
      const whole = await readFeed(input, input.length);
      assert.deepEqual(await readFeed(input, chunkBytes), whole, "Records depend on where chunks end");
    }
    return { label: "CVE feed", input, run };
  },
};

async function readFeed(feed: Buffer, chunkBytes: number) {
  async function* chunks() {
    for (let at = 0; at < feed.length; at += chunkBytes) yield feed.subarray(at, at + chunkBytes);
  }
  return await Array.fromAsync(new RecordFile(chunks()).batches());
}
