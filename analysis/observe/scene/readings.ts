/** Which of the reader's findings the rules may use. */
import type { Label, Reading, Wording } from "../../language/mod.ts";
import { INTENTS } from "../../vocabulary.ts";

export const SURE_CONFIDENCE = 0.7;

export function bestConfidence({ readings }: Wording): number {
  return Math.max(0, ...INTENTS.map((intent) => readings[intent]?.confidence ?? 0));
}

/** An unsure reading beside a surer one is mostly its echo, as "new bank details" is of an invoice. */
export function countedReading(wording: Wording, label: Label): Reading | null {
  const reading = wording.readings[label];
  return reading && reading.confidence >= Math.min(SURE_CONFIDENCE, bestConfidence(wording)) ? reading : null;
}
