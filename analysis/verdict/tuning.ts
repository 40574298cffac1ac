/** How a team's policy changes the score: its own points for built-in signals, and its own rules. */
import type { Localized } from "../../lang.ts";
import { collapseSpace } from "../common/mod.ts";
import { compileCondition, type Condition, type ConditionInput, Trial } from "../conditions/mod.ts";
import type { Policy } from "../policy/mod.ts";
import type { Address } from "../schema.ts";
import { CUSTOM_PREFIX } from "../vocabulary.ts";
import { priced } from "./rule.ts";
import type { Fired } from "./score.ts";

/** The sender chooses the case of an address, and must not slip past a rule with it. */
function inLowerCase(message: ConditionInput["message"]): ConditionInput["message"] {
  const lower = ({ name, address }: Address) => ({ name, address: address?.toLowerCase() ?? null });
  const { from, reply_to, return_path, to, cc } = message;
  return {
    ...message,
    from: lower(from),
    reply_to: lower(reply_to),
    return_path: return_path?.toLowerCase() ?? null,
    to: to.map(lower),
    cc: cc.map(lower),
  };
}

export class Tuning {
  readonly #points: Map<string, number>;
  readonly #rules: { id: string; condition: Condition; fired: Fired }[];

  constructor({ signals, rules }: Policy) {
    this.#points = new Map(Object.entries(signals));
    this.#rules = rules.map(({ id, label, points, when }) => ({
      id,
      condition: compileCondition(when),
      fired: {
        rule: {
          id: CUSTOM_PREFIX + id,
          label: typeof label === "string" ? { en: label, fr: label } : label,
          attack: [],
        },
        ...priced(points),
        grounds: [],
        sightings: [{ evidence: collapseSpace(when) }],
      },
    }));
  }

  reprice(fired: Fired): Fired {
    const points = this.#points.get(fired.rule.id);
    return points === undefined ? fired : { ...fired, ...priced(points) };
  }

  /** The team's rules that hold, and why each that could not be tried failed. */
  tryRules(input: ConditionInput): { custom: Fired[]; failures: Localized[] } {
    if (!this.#rules.length) return { custom: [], failures: [] };
    const trial = new Trial({ ...input, message: inLowerCase(input.message) });
    const custom: Fired[] = [], failures: Localized[] = [];
    for (const { id, condition, fired } of this.#rules) {
      const outcome = trial.try(condition);
      if (outcome.kind === "holds") custom.push(fired);
      if (outcome.kind !== "error") continue;
      failures.push({ en: `${id}: ${outcome.reason.en}`, fr: `${id} : ${outcome.reason.fr}` });
    }
    return { custom, failures };
  }
}
