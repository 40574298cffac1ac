import type { Localized } from "../../lang.ts";
import { Budget } from "../common/mod.ts";
import type { Condition } from "./condition.ts";
import type { ConditionInput } from "./input.ts";
import { MAX_RULE_STEPS, OWN_STEPS, SHARED_STEPS } from "./limits.ts";
import { Failure } from "./meter.ts";
import { Run } from "./run.ts";

export type Outcome = { kind: "holds" } | { kind: "fails" } | { kind: "error"; reason: Localized };

/** Tries conditions on one message. */
export class Trial {
  readonly #run: Run;
  readonly #budget: Budget;

  constructor(input: ConditionInput) {
    this.#run = new Run(input);
    this.#budget = input.budget ?? new Budget();
  }

  /** Throws `ConditionsNotLoaded`, and whatever the input's own functions throw. */
  try(condition: Condition): Outcome {
    const run = this.#run, granted = Math.min(MAX_RULE_STEPS, OWN_STEPS + this.#budget.left(SHARED_STEPS));
    run.reset(granted);
    try {
      return { kind: condition.holds(run) ? "holds" : "fails" };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return { kind: "error", reason: error.reason };
    } finally {
      const borrowed = granted - run.steps - OWN_STEPS;
      if (borrowed > 0) this.#budget.take(SHARED_STEPS, borrowed);
    }
  }
}
