const STRETCH_MS = 15;
const REST_MS = 2;

let isServing = false;
let restedAtMs = 0;
let rest: PromiseWithResolvers<void> | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** A command has no sockets to poll, and resting would cost it a sixth of its time. */
export function paceForServing(): void {
  isServing = true;
}

/**
 * Await it between steps of long work. A busy event loop seldom polls its sockets, so the readers of all files rest at
 * once, from when the last of them stops, which lets it go idle.
 */
export function pace(): Promise<void> | undefined {
  if (!isServing || performance.now() - restedAtMs < STRETCH_MS) return;
  const { promise, resolve } = rest ??= Promise.withResolvers<void>();
  clearTimeout(timer);
  timer = setTimeout(() => {
    restedAtMs = performance.now();
    rest = undefined;
    resolve();
  }, REST_MS);
  return promise;
}
