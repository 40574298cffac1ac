import type { SyncStatus } from "../../cve/mod.ts";
import type { ListStatus } from "../../lists/mod.ts";
import { withDeadline } from "../../storage/mod.ts";
import type { Family, Sample } from "./exposition.ts";

/** Scrapes are not counted, so this bounds the reads that they cause. */
const KEEP_MS = 60_000;

export interface AgeSources {
  feeds: { status(): Promise<Pick<SyncStatus, "sources">> };
  lists?: { status(): Promise<{ lists: ListStatus[] }> };
}

type Runs = Pick<SyncStatus["sources"][number], "isEnabled" | "succeededAt"> & { name: string; failure?: unknown };

/** The age of each feed and list. While the database gives nothing newer, the last times go on ageing. */
export class Ages {
  readonly #sources: AgeSources;
  #feeds: readonly Runs[] = [];
  #lists: readonly Runs[] = [];
  #isCurrent = false;
  #lookedAtMs = -Infinity;
  #look?: Promise<void>;

  constructor(sources: AgeSources) {
    this.#sources = sources;
  }

  /** Never rejects. */
  async families(now: Date): Promise<Family[]> {
    const nowMs = now.getTime();
    if (Math.abs(nowMs - this.#lookedAtMs) >= KEEP_MS) {
      this.#lookedAtMs = nowMs;
      this.#look = this.#read();
    }
    await this.#look;
    return [{
      name: "emlscope_feed_age_seconds",
      type: "gauge",
      help: "Time since a CVE source was last synced with success.",
      samples: agesOf(this.#feeds, { label: "feed", nowMs }),
    }, {
      name: "emlscope_list_age_seconds",
      type: "gauge",
      help: "Time since a list was last synced or imported with success.",
      samples: agesOf(this.#lists, { label: "list", nowMs }),
    }, {
      name: "emlscope_ages_current",
      type: "gauge",
      help: "1 if the database gave the times of the feeds and lists when last asked, else 0.",
      samples: [{ value: Number(this.#isCurrent) }],
    }];
  }

  async #read(): Promise<void> {
    const { feeds, lists } = this.#sources;
    const reads = await Promise.allSettled([
      withDeadline(feeds.status()).then(({ sources }) => this.#feeds = sources),
      lists && withDeadline(lists.status())
        .then((status) => this.#lists = status.lists.map((runs) => ({ ...runs, name: runs.list }))),
    ]);
    this.#isCurrent = reads.every(({ status }) => status === "fulfilled");
  }
}

/** One that was never tried has no age, since stand-ins are only asked in need. One that only ever failed has +Inf. */
function agesOf(all: readonly Runs[], { label, nowMs }: { label: string; nowMs: number }): Sample[] {
  return all.filter(({ succeededAt, failure }) => succeededAt !== undefined || failure)
    .map(({ name, isEnabled, succeededAt = -Infinity }) => ({
      labels: { [label]: name, enabled: String(isEnabled) },
      value: Math.max(0, Math.round((nowMs - succeededAt) / 1000)),
    }));
}
