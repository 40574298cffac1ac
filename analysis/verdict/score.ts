/** Applies the rules to a message's observations, and decides which signals are paid. */
import type { Localized } from "../../lang.ts";
import type { Observation, ObservationId, Observations, Sighting } from "../observe/mod.ts";
import { findCandidates } from "./candidates.ts";
import { sightingsOf } from "./evidence.ts";
import { WAIVABLE } from "./rules/mod.ts";
import { type Case, type Rule, type SignalKind, type Weight, WEIGHTS } from "./rule.ts";

/** Keeps corroboration alone under the moderate level. */
const MAX_WEAK_SIGNALS = 2;

/** What a mailbox that was taken over sends, so that allowing a sender does not waive it. */
const NEVER_WAIVED: readonly ObservationId[] = ["asks_payment_change", "form_asks_secret"];

export interface Fired {
  rule: SignalKind;
  weight: Weight;
  points: number;
  /** One for each need of the case that gave the weight. A team's own rule has none. */
  grounds: Observation[];
  sightings: Sighting[];
}

export interface Scoring {
  /** Heaviest first. */
  paid: Fired[];
  suppressed: { id: string; reason: Localized }[];
}

export function heaviestFirst(a: { points: number }, b: { points: number }): number {
  return b.points - a.points;
}

/** What an allowed sender forwards is someone else's. */
function waiver(rule: Rule, [paid]: Observation[], seen: Observations): Observation | null {
  const allowed = seen.find("sender_allowed");
  return allowed && WAIVABLE.has(rule) && !NEVER_WAIVED.includes(paid.id) && !seen.find("quotes_headers")
    ? allowed
    : null;
}

/** Null when the case does not hold, and the observation that removes it when one does. */
function tryCase({ weight, needs, sparedBy = [] }: Case, rule: Rule, seen: Observations): Fired | Observation | null {
  const grounds = seen.findAll(needs);
  if (!grounds) return null;
  const excuses = [...rule.sparedBy ?? [], ...sparedBy].flatMap((id) => seen.find(id) ?? []);
  const given = excuses.length ? WEIGHTS[weight].lowered : weight;
  return excuses.find(({ basis }) => basis !== "sender") ?? waiver(rule, grounds, seen) ??
    { rule, grounds, sightings: sightingsOf(grounds), weight: given, points: WEIGHTS[given].points };
}

function fire(seen: Observations, suppressed: Scoring["suppressed"]): Fired[] {
  const fired: Fired[] = [];
  for (const [rule, cases] of findCandidates(seen)) {
    let best: Fired | undefined, excuse: Observation | undefined;
    for (const each of cases) {
      const outcome = tryCase(each, rule, seen);
      if (!outcome) continue;
      if ("basis" in outcome) excuse ??= outcome;
      else if (!best || heaviestFirst(outcome, best) < 0) best = outcome;
    }
    if (best) fired.push(best);
    else if (excuse) {
      suppressed.push({ id: rule.id, reason: { en: `Spared by ${excuse.id}`, fr: `Épargné par ${excuse.id}` } });
    }
  }
  return fired;
}

/** One fact is paid once. The sort is stable, so on a tie the rules' order decides. */
export function score(seen: Observations, reprice: (fired: Fired) => Fired): Scoring {
  const paid: Fired[] = [], suppressed: Scoring["suppressed"] = [];
  for (const fired of fire(seen, suppressed).map(reprice).sort(heaviestFirst)) {
    const reason = fired.weight !== "context" && reasonNotToPay(fired, paid);
    if (reason) suppressed.push({ id: fired.rule.id, reason });
    else paid.push(fired);
  }
  return { paid, suppressed };
}

function reasonNotToPay({ rule, weight, grounds }: Fired, paid: Fired[]): Localized | null {
  const twin = paid.find((other) => other.grounds[0] === grounds[0] || (rule.group && other.rule.group === rule.group));
  if (twin) {
    return { en: `The same fact is paid as ${twin.rule.id}`, fr: `Le même fait est compté comme ${twin.rule.id}` };
  }
  if (weight !== "weak" || paid.filter((other) => other.weight === "weak").length < MAX_WEAK_SIGNALS) return null;
  return {
    en: `Only ${MAX_WEAK_SIGNALS} weak signals count`,
    fr: `Seuls ${MAX_WEAK_SIGNALS} signaux faibles comptent`,
  };
}
