import type { Lang, Localized } from "../../lang.ts";
import { Observations, type Scene } from "../observe/mod.ts";
import type { AttachedMessage, Explanation, Indicator, Signal, Verdict } from "../schema.ts";
import type { Category, Level } from "../vocabulary.ts";
import { showEvidence, sightingsOf } from "./evidence.ts";
import { listIndicators } from "./indicators.ts";
import { WEIGHTS } from "./rule.ts";
import { type Fired, score } from "./score.ts";
import { summarizeAttached, summarizeVerdict } from "./summary.ts";

const MAX_SCORE = 100;

const LEVEL_SCALE: readonly { level: Level; from: number; label: Localized }[] = [
  { level: "critical", from: 70, label: { en: "Critical suspicion", fr: "Suspicion critique" } },
  { level: "high", from: 40, label: { en: "High suspicion", fr: "Suspicion élevée" } },
  { level: "moderate", from: 15, label: { en: "Moderate suspicion", fr: "Suspicion modérée" } },
  { level: "low", from: 0, label: { en: "Low suspicion", fr: "Suspicion faible" } },
];

export interface Judgement {
  verdict: Verdict;
  indicators: Indicator[];
  /** Makes every observation, which the verdict does not need. */
  explain(): Explanation;
}

function levelOf(points: number): typeof LEVEL_SCALE[number] {
  return LEVEL_SCALE.find(({ from }) => points >= from)!;
}

function present({ rule, weight, grounds }: Fired, lang: Lang): Signal {
  const { points, severity } = WEIGHTS[weight], evidence = showEvidence(sightingsOf(grounds), lang);
  return { id: rule.id, label: rule.label[lang], points, severity, evidence, attack: [...rule.attack] };
}

/** What is asked says more than who pretends to ask it. */
function categoryOf(scoring: readonly Fired[]): Category {
  const named = scoring.flatMap(({ rule, weight }) => weight !== "weak" && rule.category || []);
  return named.find((category) => category !== "impersonation") ?? named[0] ?? "suspicious";
}

/** Gives `attached_message` the points that bring the score up to the worst attached message's, and returns that message. */
function lift(signals: Signal[], { sum, attached }: { sum: number; attached: AttachedMessage[] }): Verdict | null {
  const [worst] = attached.map(({ verdict }) => verdict).sort((a, b) => b.score - a.score);
  if (!worst || worst.score <= sum) return null;
  const points = worst.score - sum, signal = signals.find(({ id }) => id === "attached_message")!;
  Object.assign(signal, { points, severity: points >= WEIGHTS.strong.points ? "danger" : "warning" });
  signals.sort((a, b) => b.points - a.points);
  return worst;
}

export function judge(scene: Scene, lang: Lang): Judgement {
  const { attached, sender, omissions } = scene;
  const seen = new Observations(scene), { paid, suppressed } = score(seen);
  const signals = paid.map((fired) => present(fired, lang));
  const sum = signals.reduce((total, { points }) => total + points, 0);
  const inner = lift(signals, { sum, attached });
  const total = Math.min(MAX_SCORE, inner?.score ?? sum), { level, label } = levelOf(total);
  // Whoever reports a dangerous message is not suspect for it.
  const isLow = levelOf(sum).level === "low", scoring = paid.filter(({ weight }) => weight !== "context");
  const gist = inner && level !== "low"
    ? { category: inner.category, summary: summarizeAttached(inner.summary, lang) }
    : {
      category: isLow ? "none" as const : categoryOf(scoring),
      summary: summarizeVerdict(
        { sender: sender.shown, isLow, scoring, isPartlyUnread: omissions.list.length > 0 },
        lang,
      ),
    };
  return {
    verdict: { score: total, level, label: label[lang], ...gist, signals },
    indicators: listIndicators(isLow ? [] : scoring, attached),
    explain: () => ({
      observations: seen.list().map(({ id, basis, sightings }) => ({
        id,
        basis,
        evidence: showEvidence(sightings, lang),
      })),
      suppressed: suppressed.map(({ id, reason }) => ({ id, reason: reason[lang] })),
    }),
  };
}
