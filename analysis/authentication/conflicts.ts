import { type MailRoute, operatorOf } from "../routing/mod.ts";
import type { Checks } from "./checks.ts";
import type { ResultsHeader } from "./results_header.ts";
import { type Recording, writerOf } from "./trust.ts";

/** The passes that headers below the receiver's claim in its name, for methods that it failed. */
export function findConflicts(
  all: ResultsHeader[],
  { mailbox, own, route }: { mailbox: Recording; own: Checks; route: MailRoute },
): string[] {
  if (all.length < 2) return [];
  // A list or a forward takes honest mail through one provider twice, and both crossings leave a Received line.
  const older = route.routing.hops.slice(0, -route.receiving.length);
  if (older.some(({ by_host }) => by_host && operatorOf(by_host) === mailbox.operator)) return [];
  const claimed = all.filter((header) =>
    header.position > mailbox.headers[0]?.position && !mailbox.headers.includes(header) &&
    writerOf(header) === mailbox.operator
  ).flatMap((header) => header.results);
  return (["spf", "dkim", "dmarc"] as const)
    .filter((name) => own[name].result?.endsWith("fail"))
    .filter((name) => claimed.some(({ method, result }) => method === name && result === "pass"))
    .map((name) => `${name}=pass`);
}
