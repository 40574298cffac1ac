import type { DownloadOptions, Timing } from "../../feeds/mod.ts";
import type { KevEntry } from "../record/types.ts";
import type { CveSettings } from "../settings.ts";
import type { RateLimiter } from "../sources/rate_limiter.ts";
import type { CveStore } from "../store/mod.ts";
import type { Snapshots } from "./snapshots.ts";
import type { SourceName, SyncState, Tally } from "./state.ts";

/** One stretch of work under the lease: a whole sync, or a whole import. */
export interface Run extends Timing, Pick<DownloadOptions, "signal" | "idleMs"> {
  store: CveStore;
  settings: CveSettings;
  nvdLimiter: RateLimiter;
  /** Asks every source, due or not. */
  isForced: boolean;
  outcomes: Map<SourceName, { tally: Tally; error: string | null; isOver: boolean }>;
  /** The NVD API's largest page, once it has refused a larger one. */
  pageSize?: number;
  /** By id, until it is known whether they are needed. */
  nvdCopies: Map<string, KevEntry>;
  snapshots: Snapshots;
  state: SyncState;
  save(): Promise<void>;
  report(message: string): void;
}
