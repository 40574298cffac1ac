import type { Lang, Localized } from "../../lang.ts";
import type { ConditionInput } from "../conditions/mod.ts";
import { isFromColleague, type ObservationId, Observations, type Scene } from "../observe/mod.ts";
import type { AttachedMessage, Explanation, Indicator, Signal, Verdict } from "../schema.ts";
import type { Category, Level } from "../vocabulary.ts";
import { showEvidence } from "./evidence.ts";
import { listIndicators, withoutReporter } from "./indicators.ts";
import { WEIGHTS } from "./rule.ts";
import { type Fired, heaviestFirst, score, type Scoring } from "./score.ts";
import { summarizeReported, summarizeVerdict } from "./summary.ts";
import type { Tuning } from "./tuning.ts";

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
  /** Whether these describe the worst message inside, and not the message itself. */
  isReport: boolean;
  /** Makes every observation, which the verdict does not need. */
  explain(): Explanation;
}

export interface JudgeOptions {
  lang: Lang;
  tuning: Tuning;
  /** Of the messages inside. */
  worst: AttachedMessage | null;
  /** The analysis so far, for the team's rules. */
  input: Omit<ConditionInput, "observations">;
}

function levelOf(points: number): typeof LEVEL_SCALE[number] {
  return LEVEL_SCALE.find(({ from }) => points >= from)!;
}

function present({ rule, weight, points, sightings }: Fired, lang: Lang): Signal {
  const { severity } = WEIGHTS[weight], evidence = showEvidence(sightings, lang);
  return { id: rule.id, label: rule.label[lang], points, severity, evidence, attack: [...rule.attack] };
}

/** What is asked says more than who pretends to ask it. */
function categoryOf(scoring: readonly Fired[]): Category {
  const named = scoring.flatMap(({ rule, weight }) => weight !== "weak" && rule.category || []);
  return named.find((category) => category !== "impersonation") ?? named[0] ?? "suspicious";
}

function sumOf(paid: readonly { points: number }[]): number {
  return paid.reduce((total, { points }) => total + points, 0);
}

/** Gives `attached_message` the points that bring the score up to the worst attached message's. */
function lift(signals: Signal[], worst: number): void {
  const missing = worst - sumOf(signals);
  if (missing <= 0) return;
  const signal = signals.find(({ id }) => id === "attached_message")!;
  signal.points += missing;
  signal.severity = signal.points >= WEIGHTS.strong.points ? "danger" : "warning";
  signals.sort(heaviestFirst);
}

/** The team's rules read the observations, and their failures are one more. */
function applyRules(scene: Scene, { tuning, input }: JudgeOptions): Scoring & { seen: Observations } {
  const first = new Observations(scene);
  const { custom, failures } = tuning.tryRules({
    ...input,
    observations: { has: (id) => !!first.find(id as ObservationId), list: () => first.list().map(({ id }) => id) },
  });
  const seen = failures.length ? new Observations({ ...scene, failedRules: failures }) : first;
  const { paid, suppressed } = score(seen, (fired) => tuning.reprice(fired));
  return { seen, paid: [...paid, ...custom].sort(heaviestFirst), suppressed };
}

/** On a tie the inner message is the subject, except in a mailbox, whose first message reports nothing. */
function outranks({ origin, verdict }: AttachedMessage, ownScore: number): boolean {
  return origin === "mailbox" ? verdict.score > ownScore : verdict.score >= Math.min(MAX_SCORE, ownScore);
}

export function judge(scene: Scene, options: JudgeOptions): Judgement {
  const { attached, sender, omissions } = scene, { lang, worst } = options;
  const { seen, paid, suppressed } = applyRules(scene, options);
  const signals = paid.map((fired) => present(fired, lang));
  if (worst) lift(signals, worst.verdict.score);
  const total = Math.min(MAX_SCORE, sumOf(signals)), { level, label } = levelOf(total);
  const scoring = paid.filter(({ points, grounds }) => points > 0 && grounds[0]?.id !== "attached_blocked");
  const ownScore = sumOf(scoring), isLow = levelOf(ownScore).level === "low";
  const isSimulation = paid.some(({ rule }) => rule.id === "policy_simulation");
  const isReport = !!worst && !isSimulation && outranks(worst, ownScore);
  const gist = isReport ? { category: worst.verdict.category, summary: summarizeReported(worst, lang) } : {
    category: isSimulation ? "simulation" as const : isLow ? "none" as const : categoryOf(scoring),
    summary: summarizeVerdict(
      {
        sender: sender.shown,
        isLow,
        isSimulation,
        scoring,
        isPartlyUnread: omissions.list.length > 0,
        hasBody: scene.hasBody,
      },
      lang,
    ),
  };
  // A colleague is not suspect for reporting. An outsider could be posing as a reporter.
  const indicators = isReport && isFromColleague(scene)
    ? withoutReporter(listIndicators([], attached), sender)
    : listIndicators(isLow ? [] : scoring, attached);
  return {
    verdict: { score: total, level, label: label[lang], ...gist, signals },
    indicators: isSimulation ? [] : indicators,
    isReport,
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
