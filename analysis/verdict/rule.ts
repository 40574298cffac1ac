import type { Localized } from "../../lang.ts";
import { basisOf, type Need, type ObservationId } from "../observe/mod.ts";
import type { Category, Severity } from "../vocabulary.ts";

export const WEIGHTS = {
  /** Almost no honest use: high on its own. */
  decisive: { points: 40, severity: "danger", lowered: "strong" },
  /** Moderate on its own. */
  strong: { points: 25, severity: "danger", lowered: "notable" },
  /** Also seen in honest mail: low on its own. */
  notable: { points: 10, severity: "warning", lowered: "weak" },
  /** Corroboration only. What the sender writes never removes a signal, so it goes no lower. */
  weak: { points: 5, severity: "warning", lowered: "weak" },
  /** Explains the message. */
  context: { points: 0, severity: "info", lowered: "context" },
} as const satisfies Record<string, { points: number; severity: Severity; lowered: string }>;
export type Weight = keyof typeof WEIGHTS;

/** The weight of points that a policy sets. It is never `weak`, as the cap on those would overrule the team. */
export function priced(points: number): { weight: Weight; points: number } {
  return { weight: points === 0 ? "context" : points < WEIGHTS.strong.points ? "notable" : "strong", points };
}

/** Signals of one group describe one fact, so only the highest of them is paid. */
export type Group =
  | "authentication"
  | "sender_name"
  | "sender_domain"
  | "lure"
  | "obfuscation"
  | "thin"
  | "reply"
  | "destination"
  | "hosting"
  | "form"
  | "file"
  | "file_name";

export interface Case {
  weight: Weight;
  /** All must hold; a list among them holds when any of its observations does. The first is the one that is paid. */
  needs: readonly [Need, ...Need[]];
  /** Beside the rule's own. */
  sparedBy?: readonly ObservationId[];
}

/** What a built-in rule and a team's own have in common. */
export interface SignalKind {
  /** Public, and never changed. */
  id: string;
  label: Localized;
  group?: Group;
  /** What a message is taken for when this signal leads. */
  category?: Category;
  /** MITRE ATT&CK technique ids. */
  attack: readonly string[];
}

/** A rule gives the weight of its heaviest case that holds. */
export interface Rule extends SignalKind {
  /** For the catalogue: what fires it, and the honest look-alike that it spares. */
  description: Localized;
  /** The usual one first. */
  cases: readonly [Case, ...Case[]];
  /** One that the operator or the receiver vouches for removes a case. Those of basis `sender` lower it by one weight in all. */
  sparedBy?: readonly ObservationId[];
}

/** Every weight that a rule can give, the usual one first. */
export function weightsOf({ cases, sparedBy: shared = [] }: Rule): Weight[] {
  const lowered = cases.filter(({ sparedBy = [] }) => [...shared, ...sparedBy].some((id) => basisOf(id) === "sender"));
  return [...new Set([...cases.map(({ weight }) => weight), ...lowered.map(({ weight }) => WEIGHTS[weight].lowered)])];
}
