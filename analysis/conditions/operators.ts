import { delegate } from "./library.ts";
import { ITEM_SIZE } from "./limits.ts";
import { Failure, Fault, type Meter } from "./meter.ts";
import { isNumber, itemsOf, nameOf, unify, valuesOf } from "./shapes.ts";
import { asTest, attempt, type Term, type Value } from "./term.ts";

const ORDERS: Record<string, (a: Value, b: Value) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export function compileOperator(operator: string, left: Term, right: Term): Term {
  if (operator === "&&" || operator === "||") return logical(operator, left, right);
  if (operator === "==" || operator === "!=") return equality(operator === "==", left, right);
  if (operator === "in") return membership(left, right);
  if (operator in ORDERS) return order(operator, left, right);
  if (operator === "+" && (left.type === "string" || itemsOf(left.type))) return concatenation(left, right);
  const isMixed = left.type !== right.type && isNumber(left.type) && isNumber(right.type);
  const operands = [left, right].map((term): Term => isMixed ? { ...term, type: "double" } : term);
  return delegate(operands, { write: ([a, b]) => `${a} ${operator} ${b}` });
}

function logical(operator: string, left: Term, right: Term): Term {
  const [first, second] = [left, right].map((term) => asTest(term, `each side of ${operator}`));
  const decisive = operator === "||";
  return {
    type: "bool",
    evaluate(run) {
      const outcome = attempt(first, run);
      if (outcome === decisive || (second(run) === true) === decisive) return decisive;
      if (outcome instanceof Failure) throw outcome;
      return !decisive;
    },
  };
}

function equality(expected: boolean, left: Term, right: Term): Term {
  unify(left.type, right.type);
  return { type: "bool", evaluate: (run) => isEqual(left.evaluate(run), right.evaluate(run), run) === expected };
}

function isEqual(a: Value, b: Value, meter: Meter): boolean {
  if (typeof a === "string") {
    if (a.length === b?.length) meter.read(a.length);
    return a === b;
  }
  if (a === null || b === null) return a === b;
  // Loose, so that an int equals a double.
  if (typeof a !== "object") return a == b;
  // Timestamps and durations.
  if (typeof a.valueOf() === "number") return a.valueOf() === b.valueOf();
  meter.spend(ITEM_SIZE + 2 * (a.length ?? 0) + 8 * (a instanceof Map ? a.size : 0));
  if (Array.isArray(a)) return a.length === b.length && a.every((item, index) => isEqual(item, b[index], meter));
  if (a instanceof Map) {
    return a.size === b.size && [...a].every(([key, value]) => b.has(key) && isEqual(value, b.get(key), meter));
  }
  return Object.keys(a).every((key) => isEqual(a[key] ?? null, b[key] ?? null, meter));
}

function membership(item: Term, group: Term): Term {
  const isMap = valuesOf(group.type) !== null, members = isMap ? "string" : itemsOf(group.type);
  if (!members) {
    const hint = group.type === "string" ? ": use contains() on a string" : "";
    throw new Fault(`"in" needs a list or a map on its right, not ${nameOf(group.type)}${hint}`);
  }
  unify(item.type, members);
  const written = members === "string" && !isMap && group.literal ? new Set(group.literal) : null;
  return {
    type: "bool",
    evaluate(run) {
      const value = item.evaluate(run);
      if (typeof value === "string") run.read(value.length);
      if (written) return written.has(value);
      if (group.variable === "observations") return value !== null && run.input.observations.has(value);
      const all = group.evaluate(run);
      if (all === null) return false;
      if (isMap) return all.has(value);
      run.spend(all.length);
      for (const member of all) if (isEqual(value, member, run)) return true;
      return false;
    },
  };
}

function order(operator: string, left: Term, right: Term): Term {
  const type = unify(left.type, right.type), compare = ORDERS[operator];
  if (typeof type !== "string" || left.type === "null" || right.type === "null") {
    throw new Fault(`there is no ${nameOf(left.type)} ${operator} ${nameOf(right.type)}`);
  }
  return {
    type: "bool",
    evaluate(run) {
      const a = left.evaluate(run), b = right.evaluate(run);
      if (a === null || b === null) return false;
      if (type === "string") run.read(a.length + b.length);
      return compare(a, b);
    },
  };
}

/** A null adds nothing, so that `name + address` can be searched when there is no name. */
function concatenation(left: Term, right: Term): Term {
  const type = unify(left.type, right.type), nothing = type === "string" ? "" : [];
  return {
    type,
    evaluate(run) {
      const a = left.evaluate(run) ?? nothing, b = right.evaluate(run) ?? nothing;
      run.hold((a.length + b.length) * (type === "string" ? 1 : ITEM_SIZE) + ITEM_SIZE);
      return a.concat(b);
    },
  };
}
