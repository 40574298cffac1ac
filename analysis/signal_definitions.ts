/** The signal catalogue as callers publish it. The rules load on first use, so that a start does not pay for them. */
import { z } from "zod";
import type { Lang } from "../lang.ts";
import { SEVERITIES } from "./vocabulary.ts";

export const SignalDefinitionSchema = z.object({
  id: z.string().describe("Stable identifier, as in a verdict."),
  label: z.string(),
  description: z.string().describe("What fires the signal, and the honest mail that it spares."),
  points: z.array(z.int().min(0)).describe("The points that it can give, the usual ones first."),
  severity: z.enum(SEVERITIES).describe("Its severity at the usual points."),
  group: z.string().nullable().describe("Of the signals of one group, only the highest counts."),
  attack: z.array(z.string()).describe("MITRE ATT&CK technique ids."),
}).meta({ id: "SignalDefinition" });
export type SignalDefinition = z.infer<typeof SignalDefinitionSchema>;

export async function listSignals(lang: Lang): Promise<SignalDefinition[]> {
  const { RULES, WEIGHTS, weightsOf } = await import("./verdict/mod.ts");
  return RULES.map((rule) => ({
    id: rule.id,
    label: rule.label[lang],
    description: rule.description[lang],
    points: weightsOf(rule).map((weight) => WEIGHTS[weight].points),
    severity: WEIGHTS[rule.cases[0].weight].severity,
    group: rule.group ?? null,
    attack: [...rule.attack],
  }));
}

/** Such as `10 or 25 points · warning · group reply · ATT&CK T1656`. */
export function summarizeSignal({ points, severity, group, attack }: SignalDefinition): string {
  return [
    `${points.join(" or ")} points`,
    severity,
    group && `group ${group}`,
    attack[0] && `ATT&CK ${attack.join(", ")}`,
  ]
    .filter(Boolean).join(" · ");
}

export const SCORING_NOTE =
  "A verdict's score is the sum of its signals' points, capped at 100. A signal counts once a " +
  "message, and only the highest of a group counts. Where a signal has several values, the first is the usual one.";
