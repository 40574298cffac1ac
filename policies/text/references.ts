/** The checks that need the engine. They read the plain value, so that their faults are listed with the others. */
import { setImmediate } from "node:timers/promises";
import { checkCondition, listSignals } from "../../analysis/contract.ts";
import type { Localized } from "../../lang.ts";
import { excerpt, nearest, quote } from "./faults.ts";
import { MAX_DETAIL_LENGTH, MAX_RULES } from "./limits.ts";
import { asList, type Finding, isMapping } from "./shapes.ts";

export async function checkReferences(value: unknown): Promise<Finding[]> {
  if (!isMapping(value)) return [];
  return [...await checkSignalIds(value.signals), ...await checkRules(asList(value.rules).slice(0, MAX_RULES))];
}

async function checkSignalIds(signals: unknown): Promise<Finding[]> {
  const ids = isMapping(signals) ? Object.keys(signals) : [];
  if (ids.length === 0) return [];
  const known = (await listSignals("en")).map(({ id }) => id);
  return ids.filter((id) => !known.includes(id))
    .map((id) => ({ path: ["signals", id], explain: () => unknownSignal(nearest(id, known)) }));
}

function unknownSignal(near: string): Localized {
  return { en: `Unknown signal. The nearest is "${near}".`, fr: `Signal inconnu. Le plus proche est "${near}".` };
}

async function checkRules(rules: readonly unknown[]): Promise<Finding[]> {
  const findings: Finding[] = [], seen = new Set<string>();
  for (const [at, rule] of rules.entries()) {
    if (!isMapping(rule)) continue;
    if (typeof rule.id === "string") {
      const id = rule.id.trim();
      if (seen.has(id)) findings.push({ path: ["rules", at, "id"], explain: () => repeatedId(id) });
      seen.add(id);
    }
    const fault = typeof rule.when === "string" && await conditionFault(rule.when.trim());
    if (fault) findings.push({ path: ["rules", at, "when"], explain: () => fault });
  }
  return findings;
}

function repeatedId(id: string): Localized {
  return { en: `Another rule has the id ${quote(id)}.`, fr: `Une autre règle a l'identifiant ${quote(id)}.` };
}

async function conditionFault(when: string): Promise<Localized | null> {
  await setImmediate();
  const fault = await checkCondition(when);
  if (fault === null) return null;
  const said = excerpt(fault, MAX_DETAIL_LENGTH);
  return { en: `The condition is faulty: ${said}`, fr: `La condition est incorrecte : ${said}` };
}
