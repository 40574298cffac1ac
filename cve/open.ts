import { REAL_TIMING, type Timing } from "../feeds/mod.ts";
import { Enricher } from "./enricher.ts";
import { createLookup } from "./lookup.ts";
import type { CveSettings } from "./settings.ts";
import { createNvdLimiter } from "./sources/rate_limiter.ts";
import { CveStore } from "./store/mod.ts";
import { CveSync } from "./sync/sync.ts";

export interface Cves extends Disposable {
  store: CveStore;
  lookup: ReturnType<typeof createLookup>;
  enricher: Pick<Enricher, "settle">;
  sync: CveSync;
  close(): void;
}

/** Reads nothing and calls no source until it is used. */
export function openCves(kv: Deno.Kv, options: { settings: CveSettings } & Partial<Timing>): Cves {
  const { settings, now = REAL_TIMING.now, wait = REAL_TIMING.wait } = options;
  const store = new CveStore(kv, { now });
  const nvdLimiter = createNvdLimiter(settings, { now, wait });
  const enricher = new Enricher({ store, settings, now });
  function close(): void {
    enricher.close();
    store.close();
  }
  return {
    store,
    lookup: createLookup({ store, settings, nvdLimiter, enricher, now }),
    enricher,
    sync: new CveSync(kv, { store, settings, nvdLimiter, now, wait }),
    close,
    [Symbol.dispose]: close,
  };
}
