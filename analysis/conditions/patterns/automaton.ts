/** Runs a pattern's graph in one pass, learning its states as the text meets them (a lazy DFA). */
import type { Meter } from "../meter.ts";
import type { Graph, Side } from "./graph.ts";

/** The characters that a pattern does not tell apart. */
interface Kind {
  side: Side;
  isInSet: boolean[];
}

interface State {
  /** The nodes that the text so far has led to. */
  pending: number[];
  before: Side;
  /** By kind of character. */
  next: (State | undefined)[];
  acceptsEnd?: boolean;
}

/** In words of memory, of about 8 bytes. Past it, the states are learnt afresh. */
const MAX_SIZE = 500_000;
const BASE_SIZE = 2000;
const STATE_SIZE = 32;
const STEPS_PER_NODE = 4;
const STEPS_PER_STATE = 100;

const MATCHED: State = { pending: [], before: "edge", next: [] };

export class Automaton {
  readonly #graph: Graph;
  readonly #kinds: Kind[] = [];
  readonly #kindIndexes = new Map<string, number>();
  readonly #asciiKinds = new Int32Array(128).fill(-1);
  readonly #otherKinds = new Map<number, number>();
  readonly #states = new Map<string, State>();
  #first?: State;
  #statesSize = 0;

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  /** In words of memory. */
  get size(): number {
    const { nodes, sets } = this.#graph;
    return BASE_SIZE + this.#statesSize + 16 * nodes.length + (128 + 2 * this.#kinds.length) * (sets.length + 1) +
      6 * this.#otherKinds.size;
  }

  test(text: string, meter: Meter): boolean {
    const { clues } = this.#graph, asciiKinds = this.#asciiKinds;
    if (clues) {
      meter.read(text.length * Math.ceil(clues.count / 2));
      if (!clues.search.test(text)) return false;
    }
    meter.read(4 * text.length);
    let state = this.#first ??= this.#stateOf([], "edge");
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      let kind = code < 128 ? asciiKinds[code] : this.#otherKinds.get(code) ?? -1;
      if (kind < 0) kind = this.#classify(code, meter);
      state = state.next[kind] ?? this.#learn(state, kind, meter);
      if (state === MATCHED) return true;
    }
    return state.acceptsEnd ??= this.#advance(state, { side: "edge", isInSet: [] }, meter) === null;
  }

  #classify(code: number, meter: Meter): number {
    const { sets } = this.#graph, character = String.fromCharCode(code);
    meter.spend(3 * sets.length + 20);
    const side = /\w/.test(character) ? "word" : /./.test(character) ? "other" : "newline";
    let key = side;
    const isInSet = sets.map((set, index) => set.test(character) && (key += ` ${index}`, true));
    if (!this.#kindIndexes.has(key)) this.#kindIndexes.set(key, this.#kinds.push({ side, isInSet }) - 1);
    const kind = this.#kindIndexes.get(key)!;
    if (code < 128) this.#asciiKinds[code] = kind;
    else this.#otherKinds.set(code, kind);
    return kind;
  }

  #learn(state: State, kind: number, meter: Meter): State {
    const pending = this.#advance(state, this.#kinds[kind], meter);
    if (this.#statesSize > MAX_SIZE) {
      this.#states.clear();
      this.#first = undefined;
      this.#statesSize = 0;
    }
    this.#statesSize += 2 * Math.max(0, kind + 1 - state.next.length);
    return state.next[kind] = pending ? this.#stateOf(pending, this.#kinds[kind].side) : MATCHED;
  }

  /** The nodes that follow one more character, or null if a match ends before it. A match may start anywhere. */
  #advance({ pending, before }: State, { side, isInSet }: Kind, meter: Meter): number[] | null {
    const { nodes, start } = this.#graph, reached = new Set([start, ...pending]), following = new Set<number>();
    meter.spend(STEPS_PER_STATE);
    for (const index of reached) {
      const node = nodes[index];
      meter.spend(STEPS_PER_NODE * (node.kind === "fork" ? node.next.length : 3));
      if (node.kind === "accept") return null;
      if (node.kind === "fork") node.next.forEach((next) => reached.add(next));
      else if (node.kind === "character" && isInSet[node.set]) following.add(node.next);
      else if (node.kind === "boundary" && node.holds(before, side)) reached.add(node.next);
    }
    return [...following].sort((a, b) => a - b);
  }

  #stateOf(pending: number[], before: Side): State {
    const key = `${before}${pending}`;
    let state = this.#states.get(key);
    if (!state) {
      this.#states.set(key, state = { pending, before, next: [] });
      this.#statesSize += STATE_SIZE + 2 * pending.length;
    }
    return state;
  }
}
