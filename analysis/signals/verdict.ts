import type { Lang, Localized } from "../../lang.ts";
import { defangText, truncate } from "../common/mod.ts";
import type { Facts } from "../facts.ts";
import type { Signal, Verdict } from "../schema.ts";
import type { Level } from "../vocabulary.ts";
import { RULE_SECTIONS } from "./catalogue.ts";
import { type Context, readContext } from "./context/mod.ts";
import { type Evidence, type Hits, type Rule, type Weight, WEIGHTS } from "./rule.ts";
import { listSuspects } from "./suspects.ts";

const MAX_SCORE = 100;
/** Keeps corroboration alone under the moderate level. */
const MAX_WEAK_SIGNALS = 2;
const MAX_EVIDENCE_ITEMS = 10;
const MAX_EVIDENCE_LENGTH = 400;

const LEVEL_SCALE: readonly { level: Level; from: number; label: Localized }[] = [
  { level: "critical", from: 70, label: { en: "Critical suspicion", fr: "Suspicion critique" } },
  { level: "high", from: 40, label: { en: "High suspicion", fr: "Suspicion élevée" } },
  { level: "moderate", from: 15, label: { en: "Moderate suspicion", fr: "Suspicion modérée" } },
  { level: "low", from: 0, label: { en: "Low suspicion", fr: "Suspicion faible" } },
];

interface Fired {
  rule: Rule;
  weight: Weight;
  evidence: Evidence[];
}

export function judge(facts: Facts, lang: Lang): { verdict: Verdict; suspects: string[] } {
  const context = readContext(facts);
  const retained = retain(fireAll(context));
  const signals = retained.map((fired) => present(fired, lang));
  let sum = signals.reduce((total, { points }) => total + points, 0);
  // Before any floor: whoever reports a dangerous message is not suspect for it.
  const isSuspicious = levelOf(sum).level !== "low";
  retained.forEach(({ rule }, index) => {
    const points = (rule.floor?.(context) ?? 0) - sum;
    if (points <= 0) return;
    Object.assign(signals[index], { points, severity: points >= WEIGHTS.strong.points ? "danger" : "warning" });
    sum += points;
  });
  signals.sort((a, b) => b.points - a.points);
  const score = Math.min(MAX_SCORE, sum);
  const { level, label } = levelOf(score);
  return {
    verdict: { score, level, label: label[lang], signals },
    suspects: isSuspicious ? listSuspects(context) : [],
  };
}

function levelOf(score: number): typeof LEVEL_SCALE[number] {
  return LEVEL_SCALE.find(({ from }) => score >= from)!;
}

function heaviestFirst(a: { weight: Weight }, b: { weight: Weight }): number {
  return WEIGHTS[b.weight].points - WEIGHTS[a.weight].points;
}

function fireAll(context: Context): Fired[] {
  const all: Fired[] = [];
  for (const { rules, needs } of RULE_SECTIONS) {
    if (needs && !needs(context)) continue;
    for (const rule of rules) {
      const hits = rule.detect(context);
      const fired = hits.length > 0 && weigh(rule, hits);
      if (fired) all.push(fired);
    }
  }
  return all;
}

/** A rule counts once, at the weight of its worst hit. */
function weigh(rule: Rule, detected: Hits): Fired | null {
  const hits = [];
  // Rules return every kind of array, which makes an iterator slow here.
  for (let at = 0; at < detected.length; at++) {
    const hit = detected[at];
    if (hit) hits.push(typeof hit === "object" && "weight" in hit ? hit : { weight: rule.weights[0], evidence: hit });
  }
  if (!hits.length) return null;
  hits.sort(heaviestFirst);
  return { rule, weight: hits[0].weight, evidence: hits.map(({ evidence }) => evidence) };
}

/** One fact is paid once. The sort is stable, so on a tie the catalogue's order decides. */
function retain(fired: Fired[]): Fired[] {
  const paid = new Set<string>();
  let weak = 0;
  return fired.sort(heaviestFirst).filter(({ rule, weight }) => {
    if (weight === "context") return true;
    if (rule.group && paid.has(rule.group)) return false;
    if (rule.group) paid.add(rule.group);
    return weight !== "weak" || ++weak <= MAX_WEAK_SIGNALS;
  });
}

function present({ rule, weight, evidence }: Fired, lang: Lang): Signal {
  const texts = [...new Set(evidence.map((item) => typeof item === "string" ? item : item[lang]))];
  const shown = texts.slice(0, MAX_EVIDENCE_ITEMS).map((text) => defangText(truncate(text, MAX_EVIDENCE_LENGTH)));
  if (texts.length > shown.length) shown.push(`… +${texts.length - shown.length}`);
  const { points, severity } = WEIGHTS[weight];
  return { id: rule.id, label: rule.label[lang], points, severity, evidence: shown, attack: [...rule.attack] };
}
