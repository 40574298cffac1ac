/** Finds the few cases that may hold for a message, so that the others cost it nothing. */
import { type Need, type ObservationId, type Observations, restsOnRequest } from "../observe/mod.ts";
import type { Case, Rule } from "./rule.ts";
import { RULES } from "./rules/mod.ts";

interface Candidate {
  rule: Rule;
  case: Case;
  /** Among the cases of all the rules. */
  place: number;
}

/** The need that is looked at first. Most mail asks for nothing, so a request goes before the others. */
function triggerOf({ needs }: Case): Need {
  return needs.find(restsOnRequest) ?? needs[0];
}

const BY_TRIGGER = new Map<ObservationId, Candidate[]>();
RULES.flatMap((rule) => rule.cases.map((each) => ({ rule, case: each }))).forEach((candidate, place) => {
  for (const id of [triggerOf(candidate.case)].flat()) {
    BY_TRIGGER.set(id, [...BY_TRIGGER.get(id) ?? [], { ...candidate, place }]);
  }
});
const TRIGGERS = [...BY_TRIGGER.keys()];

/** The cases whose trigger holds, by rule, in the rules' order. */
export function findCandidates(seen: Observations): Map<Rule, Set<Case>> {
  const triggered = TRIGGERS.filter((id) => seen.find(id)).flatMap((id) => BY_TRIGGER.get(id)!);
  const byRule = new Map<Rule, Set<Case>>();
  for (const { rule, case: each } of triggered.sort((a, b) => a.place - b.place)) {
    byRule.set(rule, (byRule.get(rule) ?? new Set()).add(each));
  }
  return byRule;
}
