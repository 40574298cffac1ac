/** A worker that applies one load, so that its writes do not delay the client that measures. */
import { applyLoad } from "./load.ts";

addEventListener("message", async (event) => {
  const [target, options] = (event as MessageEvent<Parameters<typeof applyLoad>>).data;
  (self as unknown as Worker).postMessage(await applyLoad(target, options));
});
