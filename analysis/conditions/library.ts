/** cel-js parses a condition, and computes on single values. It cannot meter loops or lists, so those are run here. */
import { type ASTNode, Environment, EvaluationError, ParseError } from "@marcbachmann/cel-js";
import { ITEM_SIZE, MAX_CONDITION_LENGTH, MAX_NESTING } from "./limits.ts";
import { Failure, Fault, type Meter } from "./meter.ts";
import { nameOf, type Scalar } from "./shapes.ts";
import type { Term, Value } from "./term.ts";

const TYPE_NAMES = new Map<Scalar, string>([
  ["string", "string"],
  ["int", "int"],
  ["double", "double"],
  ["bool", "bool"],
  ["timestamp", "google.protobuf.Timestamp"],
  ["duration", "google.protobuf.Duration"],
]);
const MAX_OPERANDS = 3;
const CALL_STEPS = 20;
/** The library's errors take a stack trace. */
const ERROR_STEPS = 3000;

export const TOO_DEEP = "it is nested too deeply: split it, or write a long `||` as `x in [...]`";

const environment = new Environment({ limits: { maxDepth: MAX_NESTING, maxListElements: MAX_CONDITION_LENGTH } });
for (const [type, name] of TYPE_NAMES) {
  for (let index = 0; index < MAX_OPERANDS; index++) environment.registerVariable(`${type}${index}`, name);
}

export function parse(when: string): ASTNode {
  if (when.length > MAX_CONDITION_LENGTH) {
    throw new Fault(`it has ${when.length} characters, and the limit is ${MAX_CONDITION_LENGTH}`);
  }
  try {
    return environment.parse(when).ast;
  } catch (error) {
    // The parser does not count a run of `!` towards its depth, and can overflow the stack.
    if (error instanceof RangeError) throw new Fault(TOO_DEEP);
    if (!(error instanceof ParseError)) throw error;
    if (error.summary.includes("maxDepth")) throw new Fault(TOO_DEEP);
    const place = error.range ? ` at character ${error.range.start + 1}` : "";
    const hint = error.code === "invalid_escape_sequence" ? `; write a pattern as a raw string, r"..."` : "";
    throw new Fault(`syntax error${place}: ${error.summary}${hint}`);
  }
}

export interface Operation {
  /** Writes it in CEL, given its operands. */
  write(operands: string[]): string;
  /** Pays for what it costs beyond one pass over its strings. */
  charge?(run: Meter, values: Value[]): void;
}

/** An operation of the library. A null operand makes it null. */
export function delegate(operands: Term[], { write, charge }: Operation): Term {
  const types = operands.map(({ type }) => type), signature = write(types.map(nameOf));
  const names = types.map((type, index) => `${type}${index}`);
  const isKnown = types.length <= MAX_OPERANDS && types.every((type) => TYPE_NAMES.has(type as Scalar));
  const compute = isKnown ? environment.parse(write(names)) : null, result = compute?.check().type;
  const type = [...TYPE_NAMES].find(([, name]) => name === result)?.[0];
  if (!compute || !type) throw new Fault(`there is no ${signature}`);
  const size = type === "string" || type === "timestamp" || type === "duration" ? 3 * ITEM_SIZE : 0;
  const failure = new Failure({
    en: `${signature} cannot be computed on this message`,
    fr: `${signature} ne peut pas être calculé sur ce message`,
  });
  return {
    type,
    evaluate(run) {
      const values = operands.map(({ evaluate }) => evaluate(run)), context: Record<string, Value> = {};
      for (const [index, value] of values.entries()) {
        if (value === null) return null;
        if (typeof value === "string") run.read(value.length);
        context[names[index]] = types[index] === "double" ? Number(value) : value;
      }
      run.spend(CALL_STEPS);
      run.hold(size);
      charge?.(run, values);
      try {
        return compute(context);
      } catch (error) {
        // An unknown time zone gives a RangeError.
        if (!(error instanceof EvaluationError || error instanceof RangeError)) throw error;
        run.spend(ERROR_STEPS);
        throw failure;
      }
    },
  };
}
