/** `matches()`: JavaScript's patterns, at a cost that is linear in the text and paid for as it is met. */
import { MAX_PATTERN_NODES } from "../limits.ts";
import { Failure, Fault, type Meter } from "../meter.ts";
import { Automaton } from "./automaton.ts";
import { Graph } from "./graph.ts";

/** For all the patterns of a thread, in words of about 8 bytes. */
const MAX_KEPT_SIZE = 1_000_000;
const STEPS_PER_CHARACTER = 40;

const INVALID = new Failure({
  en: "it uses a pattern that is invalid or too large",
  fr: "elle utilise un motif incorrect ou trop grand",
});

const automata = new Map<string, Automaton>();
let keptSize = 0;

/** Throws a `Fault`. */
export function checkPattern(source: string): void {
  new Graph(source);
}

export function matches(text: string, source: string, meter: Meter): boolean {
  if (keptSize > MAX_KEPT_SIZE) {
    automata.clear();
    keptSize = 0;
  }
  const automaton = automata.get(source) ?? build(source, meter), { size } = automaton;
  try {
    return automaton.test(text, meter);
  } finally {
    keptSize += automaton.size - size;
  }
}

function build(source: string, meter: Meter): Automaton {
  meter.spend(STEPS_PER_CHARACTER * (source.length + 20));
  try {
    const automaton = new Automaton(new Graph(source));
    meter.spend(automaton.size);
    automata.set(source, automaton);
    keptSize += automaton.size;
    return automaton;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    meter.spend(8 * MAX_PATTERN_NODES);
    throw INVALID;
  }
}
