import { Connection } from "./http_client.ts";
import { cycle } from "./measure.ts";

export interface Target {
  port: number;
  requests: Uint8Array[];
}

export interface Load {
  /** Milliseconds for each call. */
  times: number[];
  perSecond: number;
}

/** Sends the requests in turn and without pause. Any answer but 200 is an error. */
export async function applyLoad(
  { port, requests }: Target,
  { connections, seconds }: { connections: number; seconds: number },
): Promise<Load> {
  const next = cycle(requests), times: number[] = [], started = performance.now();
  await Promise.all(Array.from({ length: connections }, async () => {
    using connection = new Connection(port);
    while (performance.now() - started < seconds * 1000) times.push(await connection.time(next()));
  }));
  return { times, perSecond: times.length / (performance.now() - started) * 1000 };
}
