import { type LookupLimits, Lookups } from "./dns/lookups.ts";
import { type DnsSettings, Resolver } from "./dns/resolver.ts";
import type { JobMessage, Outcome, Suspension } from "./messages.ts";

export type Task = Omit<JobMessage, "deadlineMs">;

export interface VerifierOptions {
  /** Without it, no lookup is sent. */
  dns?: DnsSettings;
  lookups?: LookupLimits;
}

/** Asks DNS on behalf of the workers, which have no network. */
export class Verifier {
  readonly #resolver: Resolver;
  readonly #lookups: LookupLimits | undefined;
  /** Room for the messages that are being verified, which wait for DNS outside the queue. */
  #freeBytes: number;

  constructor({ dns, lookups }: VerifierOptions, roomBytes: number) {
    this.#resolver = new Resolver(dns ?? { offline: true, servers: [] });
    this.#lookups = lookups;
    this.#freeBytes = roomBytes;
  }

  /** Runs the task again after each set of answers, until it has no question left. */
  async verify(task: Task, run: (task: Task) => Promise<Outcome | Suspension>): Promise<Outcome> {
    const size = task.bytes.length;
    if (size > this.#freeBytes) return { kind: "busy" };
    this.#freeBytes -= size;
    const lookups = new Lookups(this.#resolver, this.#lookups);
    let reply = await run({ ...task, progress: { answers: new Map() } });
    while (reply.kind === "suspended") {
      const { bytes, questions, progress } = reply;
      await lookups.answer(questions, progress.answers);
      reply = await run({ ...task, bytes, progress });
    }
    this.#freeBytes += size;
    return reply;
  }
}
