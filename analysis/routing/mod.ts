import { isPublicIp, type Omissions } from "../common/mod.ts";
import type { HeaderBlock } from "../message/mod.ts";
import type { Hop, Routing } from "../schema.ts";
import { type Boundary, findBoundary } from "./boundary.ts";
import { parseReceived, type Received } from "./received.ts";

export { MICROSOFT, operatorOf } from "./operators.ts";
export type { Received } from "./received.ts";
export { readReportParts } from "./report_parts.ts";

export interface MailRoute extends Boundary {
  /** `connecting_ip` is the entry hop's address. */
  routing: Routing;
  /** When the recipient's side received the message, by its own clock. */
  receivedAt: Date | null;
}

/** Servers refuse a message as looping at or before this count (RFC 5321 §6.3). */
const MAX_HOPS = 100;
const CLOCK_BELOW_SECONDS = -60;
const SLOW_ABOVE_SECONDS = 300;

/** Reads the Received lines. Past the limit the newest are kept, as the sender can only pad the old end. */
export function traceRoute(headers: HeaderBlock, omissions: Omissions): MailRoute {
  const fields = headers.all("received");
  if (fields.length > MAX_HOPS) {
    omissions.add({
      what: {
        en: `Received lines older than the newest ${MAX_HOPS}`,
        fr: `Lignes Received antérieures aux ${MAX_HOPS} plus récentes`,
      },
      excessive: true,
    });
  }
  const lines = fields.slice(0, MAX_HOPS).map(parseReceived);
  const boundary = findBoundary(lines);
  // Each relay prepends its line (RFC 5321 §4.4), so the oldest comes last.
  const hops = presentHops(lines.toReversed(), fields.length - lines.length + 1);
  const delays = hops.flatMap((hop) => hop.delay_seconds ?? []);
  return {
    ...boundary,
    receivedAt: boundary.receiving.find((line) => line.date)?.date ?? null,
    routing: {
      origin_ip: hops.find((hop) => hop.ip_public)?.ip ?? null,
      connecting_ip: boundary.entry?.ip ?? null,
      hop_count: fields.length,
      total_seconds: delays.length ? delays.reduce((sum, delay) => sum + delay) : null,
      anomalies: hops.filter((hop) => hop.anomaly).length,
      hops,
    },
  };
}

function presentHops(oldestFirst: Received[], firstIndex: number): Hop[] {
  let previous: Date | null = null;
  return oldestFirst.map((line, offset) => {
    const delay = line.date && previous && (line.date.getTime() - previous.getTime()) / 1000;
    previous = line.date ?? previous;
    return {
      index: firstIndex + offset,
      from_host: line.helo,
      from_reverse_dns: line.reverseDns,
      ip: line.ip,
      ip_public: line.ip !== null && isPublicIp(line.ip),
      by_host: line.by,
      protocol: line.protocol,
      tls: line.tls,
      date: line.date?.toISOString() ?? null,
      delay_seconds: delay,
      anomaly: anomalyOf(delay ?? 0),
    };
  });
}

function anomalyOf(delaySeconds: number): Hop["anomaly"] {
  if (delaySeconds < CLOCK_BELOW_SECONDS) return "clock";
  return delaySeconds > SLOW_ABOVE_SECONDS ? "slow" : null;
}
