import { readSettings } from "../../../cli/settings.ts";
import { openCves } from "../../../cve/mod.ts";
import { startStockedServer } from "../../support/feed_server.ts";

/** Waits take no time: they move the clock. */
export async function setUp({ env = {}, hasMirror = false, path = ":memory:" } = {}) {
  const server = startStockedServer(), kv = await Deno.openKv(path), clock = { aheadMs: 0 };
  const mirror = hasMirror && { EMLSCOPE_KEV_MIRROR_URL: `${server.origin}/mirror` };
  const settings = readSettings({ EMLSCOPE_KV: path, ...server.env, ...mirror, ...env }).cve;
  const now = () => new Date(Date.now() + clock.aheadMs);
  const cves = openCves(kv, { settings, now, wait: (ms) => Promise.resolve(void (clock.aheadMs += ms)) });
  return {
    ...cves,
    server,
    kv,
    clock,
    settings,
    now,
    asked: (wanted: string) => server.requests.filter(({ path }) => path === wanted).length,
    downloads: () => server.requests.map(({ path }) => path).filter((path) => path.endsWith(".gz")),
    async failures(options = {}) {
      const results = await cves.sync.run({ force: true, ...options });
      return Object.fromEntries(results.filter(({ error }) => error).map(({ source, error }) => [source, error!]));
    },
    async [Symbol.asyncDispose]() {
      cves.close();
      kv.close();
      await server[Symbol.asyncDispose]();
    },
  };
}
