/** The functions of a condition. A method's receiver is its first operand. */
import { delegate, type Operation } from "./library.ts";
import { ITEM_SIZE } from "./limits.ts";
import { LOOPS } from "./macros.ts";
import { Fault } from "./meter.ts";
import { matches } from "./patterns/mod.ts";
import type { Run } from "./run.ts";
import { itemsOf, nameOf, type Type, valuesOf } from "./shapes.ts";
import type { Term, Value } from "./term.ts";
import { unknownName } from "./unknown_name.ts";

type Apply = (run: Run, a: Value, b: Value, c: Value) => Value;

/** The library loads a time zone's rules at each call. */
const TIME_ZONE_STEPS = 20_000;

const LONG_TEXT = 50_000, SHORT_PART = 32;

const SIZE = /^(?:string|list<.*>|map<.*>)$/, ONE = /^string$/, TWO = /^string,string$/;

/** Those that are run most, or that build large values: the operands that each takes, its type and its work. */
const OWN: Record<string, [RegExp, Type, Apply]> = {
  size: [SIZE, "int", (run, value) => BigInt(typeof value === "string" ? countCharacters(run, value) : sizeOf(value))],
  contains: [TWO, "bool", contains],
  startsWith: [TWO, "bool", (run, text, part) => (run.read(4 * part.length), text.startsWith(part))],
  endsWith: [TWO, "bool", (run, text, part) => (run.read(4 * part.length), text.endsWith(part))],
  matches: [TWO, "bool", (run, text, pattern) => matches(text, pattern, run)],
  lowerAscii: [ONE, "string", (run, text) => changeCase(run, text, 1).toLowerCase()],
  // A letter can have three in upper case.
  upperAscii: [ONE, "string", (run, text) => changeCase(run, text, 3).toUpperCase()],
  split: [/^string,string(?:,int)?$/, { list: "string" }, split],
  join: [/^list<(?:string|null)>(?:,string)?$/, "string", join],
};

const TIME_PARTS = "FullYear Month Date DayOfMonth DayOfWeek DayOfYear Hours Minutes Seconds Milliseconds".split(" ");
const chargeTime: Operation["charge"] = (run, [, zone]) => run.spend(zone === undefined ? 0 : TIME_ZONE_STEPS);
const chargeParse: Operation["charge"] = (run, [value]) => run.spend(value.length ?? 0);

/** Those of the library, with what each costs beyond a pass over its strings. */
const DELEGATED: Record<string, Operation["charge"]> = {
  bool: chargeParse,
  int: chargeParse,
  double: chargeParse,
  timestamp: chargeParse,
  string: undefined,
  trim: undefined,
  substring: undefined,
  indexOf: (run, [text, part]) => run.search(text, part),
  // A backward search has no index.
  lastIndexOf: (run, [text, part]) => run.read(text.length * part.length),
  // Its pattern backtracks over a run of digits.
  duration: (run, [text]) => run.spend(text.length ** 3),
  ...Object.fromEntries(TIME_PARTS.map((part) => [`get${part}`, chargeTime])),
};

export function compileCall(name: string, operands: Term[], { isMethod }: { isMethod: boolean }): Term {
  const write = (all: string[]) =>
    isMethod ? `${all[0]}.${name}(${all.slice(1).join(", ")})` : `${name}(${all.join(", ")})`;
  if (Object.hasOwn(DELEGATED, name)) return delegate(operands, { write, charge: DELEGATED[name] });
  if (!Object.hasOwn(OWN, name)) {
    if (LOOPS.includes(name)) throw new Fault(`${name}() follows its list, as in links.${name}(l, ...)`);
    if (/^(?:to)?lower/i.test(name)) throw unknownName("function", name, ["lowerAscii"]);
    throw unknownName("function", name, [...Object.keys(OWN), ...Object.keys(DELEGATED), ...LOOPS, "has"]);
  }
  const [signature, type, apply] = OWN[name], types = operands.map(({ type }) => nameOf(type));
  if (!signature.test(types.join())) {
    const isGroup = operands.length > 0 && (itemsOf(operands[0].type) ?? valuesOf(operands[0].type));
    throw new Fault(`there is no ${write(types)}${isGroup ? `: use "in" or exists(x, ...)` : ""}`);
  }
  if (name === "lowerAscii" && operands[0].variable === "text") return { type, evaluate: (run) => run.lowerText };
  const [first, second, third] = operands.map(({ evaluate }) => evaluate), absent = type === "bool" ? false : null;
  return {
    type,
    evaluate(run) {
      const a = first(run), b = second?.(run), c = third?.(run);
      return a === null || b === null || c === null ? absent : apply(run, a, b, c);
    },
  };
}

function contains(run: Run, text: string, part: string): boolean {
  if (text.length < LONG_TEXT || part.length > SHORT_PART) {
    run.search(text, part);
    return text.includes(part);
  }
  // `includes` is several times slower than this on a text that is padded with the part's first letter.
  run.read(text.length + LONG_TEXT);
  return new RegExp(part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).test(text);
}

function sizeOf(group: Value): number {
  return Array.isArray(group) ? group.length : group.size;
}

/** CEL counts code points. */
function countCharacters(run: Run, text: string): number {
  run.read(2 * text.length);
  let count = 0;
  for (let index = 0; index < text.length; index += text.codePointAt(index)! > 0xffff ? 2 : 1) count++;
  return count;
}

function changeCase(run: Run, text: string, growth: number): string {
  run.hold(text.length * growth + ITEM_SIZE);
  run.read(3 * text.length);
  return text;
}

/** The last of `limit` parts holds the rest. A negative limit is none. */
function split(run: Run, text: string, separator: string, limit = -1n): string[] {
  run.search(text, separator);
  run.hold(text.length + 4 * ITEM_SIZE);
  const parts: string[] = [], most = limit < 0n ? Infinity : Number(limit);
  if (most === 0 || (!text && !separator)) return parts;
  for (let start = 0;;) {
    run.hold(2 * ITEM_SIZE);
    const end = separator ? text.indexOf(separator, start) : start + 1 < text.length ? start + 1 : -1;
    const isLast = end < 0 || parts.length + 1 === most;
    parts.push(text.slice(start, isLast ? undefined : end));
    if (isLast) return parts;
    start = end + separator.length;
  }
}

function join(run: Run, parts: (string | null)[], separator = ""): string {
  run.spend(2 * parts.length);
  run.hold(parts.reduce((sum, part) => sum + (part?.length ?? 0) + separator.length, ITEM_SIZE));
  return parts.join(separator);
}
