import type { ConditionInput } from "./input.ts";
import { Meter } from "./meter.ts";

/** The state of the rules that are tried on one message. */
export class Run extends Meter {
  /** The variables of loops and of `cel.bind`, outermost first. */
  readonly locals: unknown[] = [];
  /** The values of the rule's terms that are the same at each turn of a loop. */
  invariants: unknown[] = [];
  #headers?: unknown[];
  #text?: string;
  #lowerText?: string;
  #observations?: string[];

  constructor(readonly input: ConditionInput) {
    super();
  }

  override reset(steps: number): void {
    super.reset(steps);
    if (this.invariants.length) this.invariants = [];
  }

  get headers(): unknown[] {
    return this.#headers ??= this.input.headers();
  }

  get text(): string {
    return this.#text ??= this.input.text();
  }

  /** Made once, since most rules on the text begin with it. */
  get lowerText(): string {
    return this.#lowerText ??= this.text.toLowerCase();
  }

  get observations(): string[] {
    return this.#observations ??= this.input.observations.list();
  }
}
