/** The compiler and its libraries take 30 ms to load, which a worker that meets no rule never pays. */
import { Failure, Fault } from "./meter.ts";
import type { Run } from "./run.ts";
import type { Evaluate } from "./term.ts";

let compiler: typeof import("./compiler.ts") | undefined;

/** Await `loadConditions()`, then start the analysis again. */
export class ConditionsNotLoaded extends Error {}

export async function loadConditions(): Promise<void> {
  compiler ??= await import("./compiler.ts");
}

/** It compiles when it is first tried. */
export class Condition {
  readonly #when: string;
  #compiled?: Evaluate | Failure;

  constructor(when: string) {
    this.#when = when;
  }

  holds(run: Run): boolean {
    const compiled = this.#compiled ??= this.#compile();
    if (compiled instanceof Failure) throw compiled;
    return compiled(run) === true;
  }

  #compile(): Evaluate | Failure {
    if (!compiler) throw new ConditionsNotLoaded();
    try {
      return compiler.compile(this.#when);
    } catch (error) {
      const fault = describe(error);
      return new Failure({ en: `its condition is faulty: ${fault}`, fr: `sa condition est incorrecte : ${fault}` });
    }
  }
}

/** Never throws: a condition that does not compile gives an error when it is tried. */
export function compileCondition(when: string): Condition {
  return new Condition(when);
}

/** What is wrong with a condition, in one line, or null. */
export async function findFault(when: string, observationIds: readonly string[]): Promise<string | null> {
  await loadConditions();
  try {
    compiler!.compile(when, observationIds);
    return null;
  } catch (error) {
    return describe(error);
  }
}

const MAX_FAULT_LENGTH = 300;

function describe(error: unknown): string {
  if (!(error instanceof Fault)) throw error;
  return error.message.replace(/[\s\p{Cc}]+/gu, " ").slice(0, MAX_FAULT_LENGTH);
}
