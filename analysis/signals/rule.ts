import type { Localized } from "../../lang.ts";
import type { Severity } from "../vocabulary.ts";
import type { Context } from "./context/mod.ts";

export const WEIGHTS = {
  /** Almost no honest use: high on its own. */
  decisive: { points: 40, severity: "danger" },
  /** Moderate on its own. */
  strong: { points: 25, severity: "danger" },
  /** Also seen in honest mail: low on its own. */
  notable: { points: 10, severity: "warning" },
  /** Corroboration only. */
  weak: { points: 5, severity: "warning" },
  /** Explains the message. */
  context: { points: 0, severity: "info" },
} as const satisfies Record<string, { points: number; severity: Severity }>;
export type Weight = keyof typeof WEIGHTS;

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

/** A quotation from the message, or a sentence around one. It is defanged when shown. */
export type Evidence = string | Localized;

/** One thing that a rule saw. Plain evidence has the rule's first weight. */
export type Hit<W extends Weight = Weight> = Evidence | { weight: W; evidence: Evidence };

/** A falsy entry is no hit, which lets a rule be written as conditions. */
export type Hits<W extends Weight = Weight> = readonly (Hit<W> | false | "" | null | undefined)[];

export interface Rule<W extends Weight = Weight> {
  /** Public, and never changed. */
  id: string;
  label: Localized;
  /** For the catalogue: what fires it, and the honest look-alike that it spares. */
  description: Localized;
  /** The weights that it can take, the usual one first. */
  weights: readonly [W, ...W[]];
  group?: Group;
  /** MITRE ATT&CK technique ids. */
  attack: readonly string[];
  /** When it fires, its points are whatever brings the score up to this. */
  floor?(context: Context): number;
  detect(context: Context): Hits<NoInfer<W>>;
}

/** Checks that a rule hands out only the weights that it declares. */
export function rule<const W extends Weight>(definition: Rule<W>): Rule {
  return definition;
}
