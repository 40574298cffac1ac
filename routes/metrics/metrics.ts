import { CUSTOM_PREFIX, type Level, LEVELS } from "../../analysis/contract.ts";
import type { PoolStats, VerdictBrief } from "../../workers/mod.ts";
import { Ages, type AgeSources } from "./ages.ts";
import { expose, type Family, Histogram, type Sample } from "./exposition.ts";

const DURATION_BOUNDS_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30];
/** Stands for every rule of every policy: an account chooses those ids, and may change them without end. */
const CUSTOM_SIGNAL = "custom";
/** Stands for a path or a method that no route has, since the caller chooses those. */
const UNMATCHED = "unmatched";

/** An entry of the route table. */
interface Endpoint {
  method: string;
  path: string;
}

/** What this process has done since it started. No label comes from a message or a caller. */
export class Metrics {
  readonly #ages: Ages;
  /** By route, then by status. */
  readonly #calls = new Map<Endpoint | null, Map<number, Histogram>>();
  readonly #verdicts = new Map<Level, number>(LEVELS.map((level) => [level, 0]));
  readonly #signals = new Map<string, number>();

  constructor(sources: AgeSources) {
    this.#ages = new Ages(sources);
  }

  recordCall(route: Endpoint | null, { status, durationMs }: { status: number; durationMs: number }): void {
    let byStatus = this.#calls.get(route);
    if (!byStatus) this.#calls.set(route, byStatus = new Map());
    let durations = byStatus.get(status);
    if (!durations) byStatus.set(status, durations = new Histogram(DURATION_BOUNDS_SECONDS));
    durations.observe(durationMs / 1000);
  }

  recordVerdict({ level, signals }: VerdictBrief): void {
    increment(this.#verdicts, level);
    for (const id of signals) increment(this.#signals, id.startsWith(CUSTOM_PREFIX) ? CUSTOM_SIGNAL : id);
  }

  async scrape(pool: PoolStats, now: Date): Promise<string> {
    const ages = await this.#ages.families(now);
    return expose([...this.#callFamilies(), ...this.#verdictFamilies(), ...poolFamilies(pool), ...ages]);
  }

  #callFamilies(): Family[] {
    const series = [...this.#calls].flatMap(([route, byStatus]) =>
      [...byStatus].map(([status, durations]) => ({
        labels: { route: route?.path ?? UNMATCHED, method: route?.method ?? UNMATCHED, status: String(status) },
        durations,
      }))
    );
    return [{
      name: "emlscope_http_requests_total",
      type: "counter",
      help: "Calls answered.",
      samples: series.map(({ labels, durations }) => ({ labels, value: durations.count })),
    }, {
      name: "emlscope_http_request_duration_seconds",
      type: "histogram",
      help: "Time from the arrival of a call to the start of its answer.",
      samples: series.flatMap(({ labels, durations }) => durations.samples(labels)),
    }];
  }

  #verdictFamilies(): Family[] {
    return [{
      name: "emlscope_verdicts_total",
      type: "counter",
      help: "Analyses, by the level of their verdict.",
      samples: samplesOf(this.#verdicts, "level"),
    }, {
      name: "emlscope_signals_total",
      type: "counter",
      help: "Signals in those verdicts. The rules of policies count together, as custom.",
      samples: samplesOf(this.#signals, "id"),
    }];
  }
}

function poolFamilies({ waiting, workers, restarts }: PoolStats): Family[] {
  return [{
    name: "emlscope_queue_depth",
    type: "gauge",
    help: "Messages that wait for a worker.",
    samples: [{ value: waiting }],
  }, {
    name: "emlscope_workers",
    type: "gauge",
    help: "Workers that are idle or analysing.",
    samples: [{ value: workers }],
  }, {
    name: "emlscope_worker_restarts_total",
    type: "counter",
    help: "Workers given up after a crash, a passed deadline or a silence.",
    samples: Object.entries(restarts).map(([reason, value]) => ({ labels: { reason }, value })),
  }];
}

function increment<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function samplesOf(counts: ReadonlyMap<string, number>, label: string): Sample[] {
  return [...counts].map(([name, value]) => ({ labels: { [label]: name }, value }));
}
