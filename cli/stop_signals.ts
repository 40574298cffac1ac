const STOP_SIGNALS: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM"];

/** From now on these signals call `stop` instead of ending the process. */
export function onStopSignal(stop: () => void): void {
  for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, stop);
}
