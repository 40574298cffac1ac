/** What is worth blocking: the suspects of the signals that were paid, and the indicators of attached messages. */
import { defangEmail, defangHost, defangUrl } from "../common/mod.ts";
import type { AttachedMessage, Indicator } from "../schema.ts";
import type { IndicatorType } from "../vocabulary.ts";
import { sightingsOf } from "./evidence.ts";
import { WEIGHTS } from "./rule.ts";
import type { Fired } from "./score.ts";

const MAX_INDICATORS = 100;
/** A longer URL is a payload, which no block list takes. */
const MAX_VALUE_LENGTH = 2048;

const DEFANGERS: Partial<Record<IndicatorType, (value: string) => string>> = {
  url: defangUrl,
  domain: defangHost,
  ip: defangHost,
  email: defangEmail,
};

export function listIndicators(paid: readonly Fired[], attached: readonly AttachedMessage[]): Indicator[] {
  const found = [
    ...paid.filter(({ weight }) => WEIGHTS[weight].points > 0).flatMap(({ rule, grounds }) =>
      sightingsOf(grounds).flatMap(({ suspects = [] }) => suspects).map((suspect) => ({ ...suspect, signal: rule.id }))
    ),
    ...attached.flatMap(({ indicators }) => indicators).map((inner) => ({ ...inner, signal: "attached_message" })),
  ];
  const byValue = new Map<string, Indicator>();
  for (const { type, value, signal } of found) {
    if (byValue.size === MAX_INDICATORS) break;
    if (value.length > MAX_VALUE_LENGTH || byValue.has(value)) continue;
    byValue.set(value, { type, value, defanged: DEFANGERS[type]?.(value) ?? value, signal });
  }
  return [...byValue.values()];
}
