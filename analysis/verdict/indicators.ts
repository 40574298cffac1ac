/** What is worth blocking: the suspects of the signals that were paid, and the indicators of attached messages. */
import { defangEmail, defangHost, defangUrl } from "../common/mod.ts";
import type { AttachedMessage, Indicator } from "../schema.ts";
import type { IndicatorType } from "../vocabulary.ts";
import type { Fired } from "./score.ts";

const MAX_INDICATORS = 100;
const MAX_TOTAL_LENGTH = 30_000;
/** A longer URL is a payload, which no block list takes. */
const MAX_VALUE_LENGTH = 2048;

const DEFANGERS: Partial<Record<IndicatorType, (value: string) => string>> = {
  url: defangUrl,
  domain: defangHost,
  ip: defangHost,
  email: defangEmail,
};

export function listIndicators(scoring: readonly Fired[], attached: readonly AttachedMessage[]): Indicator[] {
  // Several signals can rest on the lure's link, and it is the lure's own that names it.
  const lureFirst = scoring.toSorted((a, b) => Number(b.rule.group === "lure") - Number(a.rule.group === "lure"));
  const found = [
    ...lureFirst.flatMap(({ rule, sightings }) =>
      sightings.flatMap(({ suspects = [] }) => suspects).map((suspect) => ({ ...suspect, signal: rule.id }))
    ),
    ...attached.flatMap(({ indicators }) => indicators).map((inner) => ({ ...inner, signal: "attached_message" })),
  ];
  const byValue = new Map<string, Indicator>();
  let length = 0;
  for (const { type, value, signal } of found) {
    if (value.length > MAX_VALUE_LENGTH || byValue.has(value)) continue;
    if (byValue.size === MAX_INDICATORS || (length += value.length) > MAX_TOTAL_LENGTH) break;
    byValue.set(value, { type, value, defanged: DEFANGERS[type]?.(value) ?? value, signal });
  }
  return [...byValue.values()];
}

/** A lure often forges the address of its own recipient. */
export function withoutReporter(indicators: Indicator[], reporter: { address: string; domain: string }): Indicator[] {
  return indicators.filter(({ value }) => value !== reporter.address && value !== reporter.domain);
}
