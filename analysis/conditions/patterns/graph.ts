/** Reads a JavaScript pattern into a graph (Thompson's construction), which can be run without backtracking. */
import { type AST, RegExpParser, RegExpSyntaxError, visitRegExpAST } from "@eslint-community/regexpp";
import { MAX_PATTERN_LENGTH, MAX_PATTERN_NODES } from "../limits.ts";
import { Fault } from "../meter.ts";
import { type Clues, escapeCode, findClues } from "./clues.ts";

/** What lies on one side of a place in the text. */
export type Side = "edge" | "word" | "newline" | "other";

export type Node =
  | { kind: "accept" }
  | { kind: "character"; set: number; next: number }
  | { kind: "fork"; next: number[] }
  | { kind: "boundary"; holds(before: Side, after: Side): boolean; next: number };

const MAX_GROUP_DEPTH = 32;
const FLAGS = [["i", "ignoreCase"], ["m", "multiline"], ["s", "dotAll"]] as const;

const parser = new RegExpParser({ ecmaVersion: 2025 });

export class Graph {
  readonly nodes: Node[] = [{ kind: "accept" }];
  /** Each tests one character, so the runtime's own engine gives classes and case their meaning. */
  readonly sets: RegExp[] = [];
  readonly start: number;
  readonly clues: Clues | null;
  readonly #setIndexes = new Map<string, number>();
  #size = 0;
  #depth = 0;

  /** Throws a `Fault`. */
  constructor(source: string) {
    const pattern = parse(source);
    this.start = this.#either(pattern.alternatives, 0, "");
    this.clues = findClues(pattern);
  }

  #add(node: Node): number {
    return this.nodes.push(node) - 1;
  }

  #grow(): void {
    if (++this.#size > MAX_PATTERN_NODES) throw new Fault("the pattern is too large: lower its {n} counts");
  }

  #either(alternatives: AST.Alternative[], next: number, flags: string): number {
    if (++this.#depth > MAX_GROUP_DEPTH) throw new Fault("the pattern's groups are nested too deeply");
    const starts = alternatives.map(({ elements }, index) => {
      if (index > 0) this.#grow();
      return elements.reduceRight((next, element) => this.#element(element, next, flags), next);
    });
    this.#depth--;
    return starts.length === 1 ? starts[0] : this.#add({ kind: "fork", next: starts });
  }

  #element(element: AST.Element, next: number, flags: string): number {
    this.#grow();
    switch (element.type) {
      case "Group":
        return this.#either(element.alternatives, next, modify(flags, element.modifiers));
      case "CapturingGroup":
        return this.#either(element.alternatives, next, flags);
      case "Quantifier":
        return this.#repeat(element, next, flags);
      case "Assertion":
        return this.#add({ kind: "boundary", holds: boundaryOf(element, flags), next });
      case "Backreference":
        throw new Fault("a pattern cannot refer back to a group, as its cost would have no bound");
      default: {
        const source = element.type === "Character" ? escapeCode(element.value) : element.raw;
        const key = `${flags}/${source}`;
        if (!this.#setIndexes.has(key)) this.#setIndexes.set(key, this.sets.push(new RegExp(source, flags)) - 1);
        return this.#add({ kind: "character", set: this.#setIndexes.get(key)!, next });
      }
    }
  }

  #repeat({ element, min, max }: AST.Quantifier, next: number, flags: string): number {
    let start = next;
    if (max === Infinity) {
      const branches = [next];
      start = this.#add({ kind: "fork", next: branches });
      branches.push(this.#element(element, start, flags));
    } else {
      for (let count = min; count < max; count++) {
        start = this.#add({ kind: "fork", next: [next, this.#element(element, start, flags)] });
      }
    }
    for (let count = 0; count < min; count++) start = this.#element(element, start, flags);
    return start;
  }
}

function parse(source: string): AST.Pattern {
  if (source.length > MAX_PATTERN_LENGTH) throw new Fault(`a pattern has at most ${MAX_PATTERN_LENGTH} characters`);
  try {
    const pattern = parser.parsePattern(source);
    visitRegExpAST(pattern, { onCharacterEnter: refuseForeignEscape });
    return pattern;
  } catch (error) {
    if (error instanceof RangeError) throw new Fault("the pattern's groups are nested too deeply");
    if (!(error instanceof RegExpSyntaxError)) throw error;
    if (/\(\?[ims]+\)/.test(source)) {
      throw new Fault("patterns are JavaScript's and have no (?i): write (?i:...), or match on x.lowerAscii()");
    }
    throw new Fault(`invalid pattern: ${error.message.slice(error.message.lastIndexOf(": ") + 2)}`);
  }
}

/** These are valid, and would silently match something else than their author meant. */
function refuseForeignEscape({ raw, value }: AST.Character): void {
  if (raw === "\b") throw new Fault(`"\\b" is a backspace in a string: write the pattern as a raw string, r"..."`);
  if (/^\\[a-z]$/i.test(raw) && value === raw.charCodeAt(1)) throw new Fault(`patterns have no ${raw}`);
}

function modify(flags: string, modifiers: AST.Modifiers | null): string {
  return FLAGS.filter(([flag, name]) => (flags.includes(flag) || modifiers?.add[name]) && !modifiers?.remove?.[name])
    .map(([flag]) => flag).join("");
}

function boundaryOf(assertion: AST.Assertion, flags: string): (before: Side, after: Side) => boolean {
  const isMultiline = flags.includes("m"), isEnd = (side: Side) => side === "edge" || isMultiline && side === "newline";
  if (assertion.kind === "start") return (before) => isEnd(before);
  if (assertion.kind === "end") return (_, after) => isEnd(after);
  if (assertion.kind !== "word") {
    throw new Fault("a pattern cannot look ahead or behind: join two matches() with && or && !");
  }
  const { negate } = assertion;
  return (before, after) => ((before === "word") === (after === "word")) === negate;
}
