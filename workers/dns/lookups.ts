import { type Answer, keyOf, type Question } from "../../analysis/contract.ts";
import type { Resolver } from "./resolver.ts";

export interface LookupLimits {
  count: number;
  waitMs: number;
}

/** Room for ten signatures, a chain of seals, a full SPF evaluation and DMARC. */
const DEFAULT_LIMITS: LookupLimits = { count: 50, waitMs: 5000 };

/** The lookups of one message. Cached answers count too, so that a result does not depend on earlier mail. */
export class Lookups {
  #resolver: Resolver;
  #limits: LookupLimits;
  #count = 0;
  #waitedMs = 0;

  constructor(resolver: Resolver, limits = DEFAULT_LIMITS) {
    this.#resolver = resolver;
    this.#limits = limits;
  }

  /** Adds an answer for every question, if only the reason that there is none. */
  async answer(questions: readonly Question[], answers: Map<string, Answer>): Promise<void> {
    const { count, waitMs } = this.#limits;
    const tooSlow: Answer = { trouble: `no answer within the budget of ${waitMs / 1000} s` };
    const tooMany: Answer = { trouble: `the message needs more than ${count} lookups` };
    const start = performance.now();
    const late = Promise.withResolvers<Answer>();
    const timer = setTimeout(() => {
      this.#waitedMs = waitMs;
      late.resolve(tooSlow);
    }, Math.max(0, waitMs - this.#waitedMs));
    await Promise.all(questions.map(async (question) => {
      const refusal = this.#waitedMs >= waitMs ? tooSlow : ++this.#count > count ? tooMany : null;
      answers.set(keyOf(question), refusal ?? await Promise.race([this.#resolver.resolve(question), late.promise]));
    }));
    clearTimeout(timer);
    this.#waitedMs += performance.now() - start;
  }
}
