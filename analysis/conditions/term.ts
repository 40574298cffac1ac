import type { ASTNode } from "@marcbachmann/cel-js";
import { Exhaustion, Failure, Fault } from "./meter.ts";
import type { Run } from "./run.ts";
import { nameOf, type Type } from "./shapes.ts";

/** What its term's type says, or null: an int is a bigint, a map a Map. Types are checked as a condition compiles. */
// deno-lint-ignore no-explicit-any
export type Value = any;
export type Evaluate = (run: Run) => Value;

/** A compiled part of a condition. */
export interface Term {
  type: Type;
  evaluate: Evaluate;
  /** Its value, when that is written out. */
  literal?: Value;
  /** The variable of the message that it is, if any. */
  variable?: string;
}

/** What a macro needs to compile its own arguments. */
export interface Compiler {
  compile(node: ASTNode): Term;
  /** Compiles with one more variable, which lives in `run.locals[slot]`. `steps` is the cost of one evaluation. */
  within(variable: ASTNode, type: Type, nodes: ASTNode[]): { terms: Term[]; slot: number; steps: number };
}

/** Throwing and catching take as long as this many terms. */
const FAILURE_STEPS = 500;

export function literalTerm(type: Type, literal: Value): Term {
  return { type, literal, evaluate: () => literal };
}

/** Its callers take a null for false. */
export function asTest({ type, evaluate }: Term, what: string): Evaluate {
  if (type !== "bool") throw new Fault(`${what} must be true or false, and is of type ${nameOf(type)}`);
  return evaluate;
}

/** Returns a failure as a value: in CEL, one side of `||` or one item of `exists` can decide despite another's. */
export function attempt(test: Evaluate, run: Run): boolean | Failure {
  try {
    return test(run) === true;
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof Exhaustion) throw error;
    run.spend(FAILURE_STEPS);
    return error;
  }
}
