/** The CEL conditions of a policy's rules. */
import { Environment } from "@marcbachmann/cel-js";
import type { Localized } from "../../lang.ts";
import type { ConditionInput } from "./input.ts";

export type { ConditionInput };
export type Outcome = { kind: "holds" } | { kind: "fails" } | { kind: "error"; reason: Localized };
export interface Condition {
  when: string;
}

const environment = new Environment({ unlistedVariablesAreDyn: true });

/** Never throws: a condition that does not compile gives an error when it is tried. */
export function compileCondition(when: string): Condition {
  return { when };
}

export function findFault(when: string): string | null {
  return environment.check(when).error?.message.split("\n")[0] ?? null;
}

/** Tries conditions on one message. */
export class Trial {
  readonly #input: ConditionInput;

  constructor(input: ConditionInput) {
    this.#input = input;
  }

  try({ when }: Condition): Outcome {
    const input = this.#input;
    const lazy = { headers: input.headers(), text: input.text(), observations: input.observations.list() };
    try {
      return { kind: environment.evaluate(when, { ...input, ...lazy }) === true ? "holds" : "fails" };
    } catch (error) {
      const reason = (error as Error).message.split("\n")[0];
      return { kind: "error", reason: { en: reason, fr: reason } };
    }
  }
}
