const STRETCH_MS = 15;
const REST_MS = 2;

let restedAtMs = 0;
let rest: PromiseWithResolvers<void> | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/**
 * Await it between steps of long work. A busy event loop seldom polls its sockets, so the readers of all files rest at
 * once, from when the last of them stops, which lets it go idle.
 */
export function pace(): Promise<void> | undefined {
  if (performance.now() - restedAtMs < STRETCH_MS) return;
  const { promise, resolve } = rest ??= Promise.withResolvers<void>();
  clearTimeout(timer);
  timer = setTimeout(() => {
    restedAtMs = performance.now();
    rest = undefined;
    resolve();
  }, REST_MS);
  return promise;
}
