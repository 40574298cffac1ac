import { readAuthentication } from "../authentication/mod.ts";
import { Budget, Omissions } from "../common/mod.ts";
import { isCompoundFile, parseMessage, unwrapSavedFile } from "../message/mod.ts";
import { openPolicy } from "../open_policy.ts";
import type { AnalysisOptions } from "../request.ts";
import { traceRoute } from "../routing/mod.ts";
import type { Origin } from "./types.ts";

export interface Subject {
  /** The message without its saved form, one character a byte. Null for an Outlook file, which does not keep it. */
  text: string | null;
  /** When the signatures are judged: an expiry after delivery says nothing of the sender. */
  time: Date;
  origin: Origin;
}

/** Reads what a verification needs. Synchronous, and throws `RefusedMessage` as an analysis does. */
export function readSubject(file: Uint8Array, options: AnalysisOptions): Subject {
  // The analysis that follows reports the omissions.
  const omissions = new Omissions();
  const message = parseMessage(file, { budget: new Budget(), omissions, depth: 0 });
  const route = traceRoute(message.headers, omissions);
  const { trustedReceivers } = openPolicy(options).organisation;
  const isBounce = /^<\s*>$/.test(message.headers.first("return-path") ?? "");
  const isAsSigned = !isCompoundFile(file);
  return {
    text: isAsSigned ? unwrapSavedFile(file, omissions)[0] : null,
    time: route.receivedAt ?? message.date ?? new Date(options.createdAt),
    origin: {
      ip: readAuthentication(message, { route, trustedReceivers, omissions }).connectingIp,
      helo: route.entry?.helo ?? null,
      sender: isBounce ? "" : message.returnPath,
      authors: message.authors.flatMap(({ address }) => address ?? []),
      isAsSigned,
    },
  };
}
