/** Checks a condition's names and types, and turns it into functions that pay for their work. */
import type { ASTNode } from "@marcbachmann/cel-js";
import { compileCall } from "./functions.ts";
import { delegate, parse, TOO_DEEP } from "./library.ts";
import { MAX_DEPTH, MAX_PATTERNS } from "./limits.ts";
import { compileBind, compileHas, compileLoop, LOOPS } from "./macros.ts";
import { Fault } from "./meter.ts";
import { compileOperator } from "./operators.ts";
import { checkPattern } from "./patterns/mod.ts";
import { isNumber, type Type, unify } from "./shapes.ts";
import { asTest, type Compiler, type Evaluate, literalTerm, type Term } from "./term.ts";
import { unknownName } from "./unknown_name.ts";
import { compileField, compileIndex, compileList, compileLiteral, compileMap, compileVariable } from "./values.ts";

/** Throws a `Fault`. Without `observationIds`, any id is taken. */
export function compile(when: string, observationIds?: readonly string[]): Evaluate {
  return asTest(new ConditionCompiler(observationIds).compile(parse(when)), "a condition");
}

interface Local {
  name: string;
  type: Type;
}

class ConditionCompiler implements Compiler {
  readonly #observationIds?: readonly string[];
  readonly #locals: Local[] = [];
  /** The outermost local that the term in hand reads. */
  #lowestSlot = Infinity;
  #depth = 0;
  #terms = 0;
  #patterns = 0;
  #invariants = 0;

  constructor(observationIds?: readonly string[]) {
    this.#observationIds = observationIds;
  }

  compile(node: ASTNode): Term {
    if (++this.#depth > MAX_DEPTH) throw new Fault(TOO_DEEP);
    const outerSlot = this.#lowestSlot, termsBefore = this.#terms;
    this.#lowestSlot = Infinity;
    const term = this.#translate(node);
    const isInvariant = this.#locals.length > 0 && this.#lowestSlot >= this.#locals.length;
    this.#lowestSlot = Math.min(outerSlot, this.#lowestSlot);
    this.#depth--;
    // A written list costs one step, however long it is.
    this.#terms = ("literal" in term ? termsBefore : this.#terms) + 1;
    return isInvariant && ["call", "rcall", "map", "+"].includes(node.op) ? this.#once(term) : term;
  }

  within(variable: ASTNode, type: Type, nodes: ASTNode[]): { terms: Term[]; slot: number; steps: number } {
    if (variable.op !== "id") throw new Fault("a loop's first argument must be a plain name");
    const slot = this.#locals.push({ name: variable.args, type }) - 1, termsBefore = this.#terms;
    const terms = nodes.map((node) => this.compile(node));
    this.#locals.pop();
    return { terms, slot, steps: this.#terms - termsBefore + 1 };
  }

  #translate(node: ASTNode): Term {
    const compileAll = (nodes: readonly ASTNode[]) => nodes.map((node) => this.compile(node));
    switch (node.op) {
      case "value":
        return compileLiteral(node.args);
      case "id":
        return this.#variable(node.args);
      case "list":
        return compileList(compileAll(node.args));
      case "map":
        return compileMap(node.args.map(compileAll));
      case ".":
      case ".?":
        return compileField(this.compile(node.args[0]), node.args[1]);
      case "[]":
      case "[?]":
        return compileIndex(this.compile(node.args[0]), this.compile(node.args[1]));
      case "!_": {
        const test = asTest(this.compile(node.args), "what follows !");
        return { type: "bool", evaluate: (run) => test(run) !== true };
      }
      case "-_": {
        const term = this.compile(node.args);
        if (isNumber(term.type) && "literal" in term) return literalTerm(term.type, -term.literal);
        return delegate([term], { write: ([operand]) => `-${operand}` });
      }
      case "?:": {
        const [choice, yes, no] = compileAll(node.args), test = asTest(choice, "what comes before ?");
        return { type: unify(yes.type, no.type), evaluate: (run) => (test(run) === true ? yes : no).evaluate(run) };
      }
      case "call": {
        const [name, args] = node.args;
        return name === "has" ? compileHas(this, args) : this.#call(name, compileAll(args), { isMethod: false });
      }
      case "rcall": {
        const [name, receiver, args] = node.args;
        if (name === "bind" && receiver.args === "cel") return compileBind(this, args);
        if (LOOPS.includes(name)) return compileLoop(this, node.args);
        return this.#call(name, compileAll([receiver, ...args]), { isMethod: true });
      }
      default: {
        const [left, right] = compileAll(node.args);
        if (node.op === "in" && right.variable === "observations") this.#checkObservation(left);
        return compileOperator(node.op, left, right);
      }
    }
  }

  #variable(name: string): Term {
    const names = this.#locals.map(({ name }) => name), slot = names.lastIndexOf(name);
    if (slot < 0) return compileVariable(name, names);
    this.#lowestSlot = Math.min(this.#lowestSlot, slot);
    return { type: this.#locals[slot].type, evaluate: (run) => run.locals[slot] };
  }

  #call(name: string, operands: Term[], form: { isMethod: boolean }): Term {
    const term = compileCall(name, operands, form);
    if (name === "matches" && typeof operands[1].literal === "string") {
      if (++this.#patterns > MAX_PATTERNS) throw new Fault(`it has more than ${MAX_PATTERNS} patterns`);
      checkPattern(operands[1].literal);
    }
    return term;
  }

  #checkObservation({ literal: id }: Term): void {
    const known = this.#observationIds;
    if (known && typeof id === "string" && !known.includes(id)) throw unknownName("observation", id, known);
  }

  /** So that a search of the text inside a loop over links is not made for each link. */
  #once({ type, evaluate }: Term): Term {
    const index = this.#invariants++;
    return {
      type,
      evaluate(run) {
        if (run.invariants[index] !== undefined) return run.invariants[index];
        const { held } = run, value = run.invariants[index] = evaluate(run);
        // It outlives the turn of the loop that built it.
        run.room -= run.held - held;
        run.held = held;
        return value;
      },
    };
  }
}
