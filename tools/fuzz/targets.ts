/** What is fuzzed. A target throws when it finds a fault. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { EmlAnalysisSchema, SECTIONS } from "../../analysis/contract.ts";
import { RefusedMessage } from "../../analysis/mod.ts";
import { FeedError } from "../../cve/sources/feed_error.ts";
import { RecordFile } from "../../cve/sources/record_file.ts";
import { ApiError } from "../../routes/errors/api_error.ts";
import { parseMultipart } from "../../routes/upload/multipart.ts";
import { nvdCve, programCve } from "../../tests/cve/record/samples.ts";
import { analyse } from "../../tests/support/analyse.ts";
import { damagedMessage } from "./messages.ts";
import type { Mutator } from "./mutator.ts";

export interface Target {
  name: string;
  /** The error with which it may turn an input down. */
  refusal: abstract new (...parameters: never[]) => Error;
  run(mutator: Mutator): void | Promise<void>;
}

const FORM = '--b\r\nContent-Disposition: form-data; name="lang"\r\n\r\nfr\r\n' +
  `--b\r\nContent-Disposition: form-data; name="file"; filename="a.eml"; filename*=utf-8''%C3%A9.eml\r\n\r\n` +
  "Subject: Notes\r\n\r\nHello\r\n--b--\r\n";

const FEEDS = [
  { resultsPerPage: 2, totalResults: 2, vulnerabilities: [{ cve: nvdCve() }, { cve: nvdCve() }] },
  [programCve(), nvdCve()],
  programCve(),
].map((feed) => JSON.stringify(feed));

export const ANALYSIS: Target = {
  name: "analysis",
  refusal: RefusedMessage,
  run(mutator) {
    const analysis = analyse(damagedMessage(mutator), { include: SECTIONS, lang: mutator.pick(["en", "fr"]) });
    const { score, signals } = EmlAnalysisSchema.parse(analysis).verdict;
    assert.equal(score, Math.min(100, signals.reduce((sum, { points }) => sum + points, 0)));
  },
};

export const UPLOAD: Target = {
  name: "upload",
  refusal: ApiError,
  run(mutator) {
    const body = Uint8Array.from(mutator.mutate(FORM));
    const parts = parseMultipart(body, "b");
    assert.ok(parts.reduce((sum, { content }) => sum + content.length, 0) < body.length);
  },
};

export const FEED: Target = {
  name: "CVE feed",
  refusal: FeedError,
  async run(mutator) {
    const feed = mutator.mutate(mutator.pick(FEEDS), mutator.pick(FEEDS));
    const whole = await readFeed(feed, feed.length);
    assert.deepEqual(await readFeed(feed, 3 + mutator.below(200)), whole, "Records depend on where chunks end");
  },
};

async function readFeed(feed: Buffer, chunkBytes: number) {
  async function* chunks() {
    for (let at = 0; at < feed.length; at += chunkBytes) yield feed.subarray(at, at + chunkBytes);
  }
  return await Array.fromAsync(new RecordFile(chunks()).batches());
}
