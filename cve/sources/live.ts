/** The sources that can give one record by its id. */
import type { SourceRecord } from "../record/types.ts";
import type { CveSettings } from "../settings.ts";
import { getJson, type JsonAnswer } from "./live_request.ts";
import { asObject, asObjects } from "./loose_json.ts";
import { readNvdRecord } from "./nvd_record.ts";
import { readProgramRecord } from "./program_record.ts";
import type { RateLimiter } from "./rate_limiter.ts";

const NVD_THROTTLE_PAUSE_MS = 30_000;
/** How long a source that is down is left alone. */
export const SOURCE_REST_MS = 30_000;

/** `absent` is the CVE Program's word that no such record exists. `unknown` proves nothing. */
export type LiveAnswer = SourceRecord | "absent" | "unknown";

export interface LiveSource {
  name: string;
  /** Rejects when the source is down, whatever the id. */
  ask(id: string): Promise<LiveAnswer>;
}

interface ProgramOptions {
  settings: CveSettings;
  timeoutMs: number;
  signal?: AbortSignal;
}

interface Options extends ProgramOptions {
  nvdLimiter: Pick<RateLimiter, "tryTake" | "pause">;
}

/** Those that are switched on, in the order to try them. */
export function liveSources(options: Options): LiveSource[] {
  const { offline, urls } = options.settings;
  return [...urls.nvdApi && !offline ? [nvdApi(urls.nvdApi, options)] : [], ...programSources(options)];
}

/** The CVE Program's alone. */
export function programSources(options: ProgramOptions): LiveSource[] {
  const { offline, urls } = options.settings;
  if (offline) return [];
  return [
    urls.cveServices ? cveServices(urls.cveServices, options) : [],
    urls.cvelist ? cvelist(urls.cvelist, options) : [],
  ].flat();
}

/** Asks each source until one knows, and leaves alone for a while those that are down. The function never rejects. */
export function askInTurn(
  sources: readonly LiveSource[],
  { now, warn }: { now(): Date; warn(message: string): void },
): (id: string) => Promise<LiveAnswer> {
  const restsUntil = new Map<LiveSource, number>();
  const isResting = (source: LiveSource) => now().getTime() < (restsUntil.get(source) ?? 0);
  return async (id) => {
    for (const source of sources) {
      if (isResting(source)) continue;
      try {
        const answer = await source.ask(id);
        if (answer !== "unknown") return answer;
      } catch (error) {
        if (!isResting(source)) warn(`CVE lookups skip ${source.name} for now: ${error}`);
        restsUntil.set(source, now().getTime() + SOURCE_REST_MS);
      }
    }
    return "unknown";
  };
}

function nvdApi(base: string, { settings, nvdLimiter, timeoutMs }: Options): LiveSource {
  return {
    name: "the NVD API",
    async ask(id) {
      if (!nvdLimiter.tryTake()) return "unknown";
      const url = new URL(base);
      url.searchParams.set("cveId", id);
      const answer = await getJson(url.href, { timeoutMs, apiKey: settings.nvdApiKey });
      if (answer.status === 403 || answer.status === 429) nvdLimiter.pause(NVD_THROTTLE_PAUSE_MS);
      // NVD's 404 means a bad request, such as a bad key. Its empty list proves nothing either, since it lags.
      if (answer.status !== 200) throw failure(answer);
      return matching(id, readNvdRecord(asObjects(asObject(answer.body).vulnerabilities)[0]?.cve));
    },
  };
}

function cveServices(base: string, { timeoutMs, signal }: ProgramOptions): LiveSource {
  return {
    name: "CVE Services",
    async ask(id) {
      const answer = await getJson(under(base, id), { timeoutMs, signal });
      // Any other 404 comes from a proxy or a wrong URL.
      if (answer.status === 404 && asObject(answer.body).error === "CVE_RECORD_DNE") return "absent";
      return readProgramAnswer(id, answer);
    },
  };
}

function cvelist(base: string, { timeoutMs, signal }: ProgramOptions): LiveSource {
  return {
    name: "cvelistV5",
    async ask(id) {
      const [, year, sequence] = id.split("-");
      const answer = await getJson(under(base, `${year}/${BigInt(sequence) / 1000n}xxx/${id}.json`), {
        timeoutMs,
        signal,
      });
      return answer.status === 404 ? "absent" : readProgramAnswer(id, answer);
    },
  };
}

function readProgramAnswer(id: string, answer: JsonAnswer): LiveAnswer {
  // The source dislikes this id, and may well answer for others.
  if (answer.status === 400) return "unknown";
  if (answer.status !== 200) throw failure(answer);
  return matching(id, readProgramRecord(answer.body));
}

function matching(id: string, record: SourceRecord | null): LiveAnswer {
  return record?.id === id ? record : "unknown";
}

/** NVD gives its reason in a header. */
function failure({ status, headers }: JsonAnswer): Error {
  const reason = headers.get("message");
  return new Error(`HTTP ${status}${reason ? ` ${JSON.stringify(reason.slice(0, 200))}` : ""}`);
}

function under(base: string, path: string): string {
  return base.endsWith("/") ? base + path : `${base}/${path}`;
}
