/** The calls whose arguments are not simply computed first. The parser has checked their form. */
import type { ASTNode } from "@marcbachmann/cel-js";
import { ITEM_SIZE } from "./limits.ts";
import { Failure, Fault } from "./meter.ts";
import { compileOperator } from "./operators.ts";
import { itemsOf, nameOf, valuesOf } from "./shapes.ts";
import { asTest, attempt, type Compiler, type Evaluate, literalTerm, type Term, type Value } from "./term.ts";

export const LOOPS = ["exists", "all", "exists_one", "filter", "map"];

interface Loop {
  items: Evaluate;
  slot: number;
  /** The cost of one turn. */
  steps: number;
}

export function compileLoop(compiler: Compiler, [name, receiver, args]: [string, ASTNode, ASTNode[]]): Term {
  if (args.length !== 2 && !(name === "map" && args.length === 3)) {
    throw new Fault(`${name}() takes a name and an expression, as in links.${name}(l, l.host == "...")`);
  }
  const range = compiler.compile(receiver), type = valuesOf(range.type) ? "string" : itemsOf(range.type);
  if (!type) throw new Fault(`${name}() needs a list or a map, not ${nameOf(range.type)}`);
  const items: Evaluate = (run) => {
    const all = range.evaluate(run) ?? [];
    if (Array.isArray(all)) return all;
    run.spend(all.size);
    return [...all.keys()];
  };
  const { terms, slot, steps } = compiler.within(args[0], type, args.slice(1)), loop = { items, slot, steps };
  const test = name === "map" && terms.length === 1 ? () => true : asTest(terms[0], `the test of ${name}()`);
  if (name === "exists" || name === "all") return { type: "bool", evaluate: quantify(loop, test, name === "exists") };
  const item: Term = name === "map" ? terms.at(-1)! : { type, evaluate: (run) => run.locals[slot] };
  const evaluate = collect(loop, test, item.evaluate);
  if (name === "exists_one") return { type: "bool", evaluate: (run) => evaluate(run).length === 1 };
  return { type: { list: item.type }, evaluate };
}

function quantify({ items, slot, steps }: Loop, test: Evaluate, decisive: boolean): Evaluate {
  return (run) => {
    const all = items(run), { held } = run;
    let failure: Failure | undefined;
    for (const item of all) {
      run.spend(steps);
      run.locals[slot] = item;
      const outcome = attempt(test, run);
      // What a test has built is garbage once it has answered.
      run.held = held;
      if (outcome === decisive) return decisive;
      if (outcome instanceof Failure) failure ??= outcome;
    }
    if (failure) throw failure;
    return !decisive;
  };
}

function collect({ items, slot, steps }: Loop, test: Evaluate, transform: Evaluate): Evaluate {
  return (run) => {
    const results: Value[] = [];
    // An array that grows starts with room for several items.
    run.hold(4 * ITEM_SIZE);
    for (const item of items(run)) {
      run.spend(steps);
      run.locals[slot] = item;
      if (test(run) !== true) continue;
      run.hold(ITEM_SIZE);
      results.push(transform(run));
    }
    return results;
  };
}

export function compileBind(compiler: Compiler, args: ASTNode[]): Term {
  if (args.length !== 3) throw new Fault("cel.bind() takes a name, its value and an expression");
  const value = compiler.compile(args[1]);
  const { terms: [body], slot } = compiler.within(args[0], value.type, [args[2]]);
  return {
    type: body.type,
    evaluate(run) {
      run.locals[slot] = value.evaluate(run);
      return body.evaluate(run);
    },
  };
}

/** A field that is null counts as absent. */
export function compileHas(compiler: Compiler, args: ASTNode[]): Term {
  const [field] = args;
  if (args.length !== 1 || field.op !== ".") throw new Fault("has() takes a field, as in has(message.from.name)");
  return compileOperator("!=", compiler.compile(field), literalTerm("null", null));
}
