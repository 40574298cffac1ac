import { type EmlAnalysis, type Level, LEVELS } from "../../analysis/contract.ts";
import type { Label } from "./samples.ts";

export interface Judged {
  file: string;
  label: Label;
  verdict: EmlAnalysis["verdict"];
}

/** A rate is null when the set has no mail of that label. */
interface Counts {
  detected: number;
  detection_rate: number | null;
  false_alarms: number;
  false_alarm_rate: number | null;
}

export interface Mistake {
  file: string;
  level: Level;
  score: number;
  signals: string[];
}

export interface Figures {
  malicious: number;
  legitimate: number;
  levels: ({ at_least: Level } & Counts)[];
  signals: ({ id: string } & Counts)[];
  missed: Mistake[];
  falsely_flagged: Mistake[];
}

export function reaches({ verdict }: Pick<Judged, "verdict">, level: Level): boolean {
  return LEVELS.indexOf(verdict.level) >= LEVELS.indexOf(level);
}

export function figuresOf(judged: readonly Judged[]): Figures {
  const malicious = judged.filter(({ label }) => label === "malicious");
  const legitimate = judged.filter(({ label }) => label === "legitimate");
  const count = (test: (each: Judged) => boolean): Counts => {
    const [detected, alarms] = [malicious.filter(test).length, legitimate.filter(test).length];
    return {
      detected,
      detection_rate: malicious.length ? detected / malicious.length : null,
      false_alarms: alarms,
      false_alarm_rate: legitimate.length ? alarms / legitimate.length : null,
    };
  };
  return {
    malicious: malicious.length,
    legitimate: legitimate.length,
    levels: LEVELS.slice(1).map((level) => ({ at_least: level, ...count((each) => reaches(each, level)) })),
    signals: [...new Set(judged.flatMap(scoringIds))].sort()
      .map((id) => ({ id, ...count((each) => scoringIds(each).includes(id)) }))
      .sort((a, b) => b.false_alarms - a.false_alarms || b.detected - a.detected),
    missed: malicious.filter((each) => !reaches(each, "moderate")).map(mistakeOf),
    falsely_flagged: legitimate.filter((each) => reaches(each, "moderate")).map(mistakeOf),
  };
}

/** Signals without points only explain a message: they neither detect nor alarm. */
function scoringIds({ verdict }: Pick<Judged, "verdict">): string[] {
  return verdict.signals.filter(({ points }) => points > 0).map(({ id }) => id);
}

export function mistakeOf({ file, verdict }: Omit<Judged, "label">): Mistake {
  return { file, level: verdict.level, score: verdict.score, signals: scoringIds({ verdict }) };
}

export function describeMistake({ file, level, score, signals }: Mistake): string {
  return `  ${file}: ${level} (${score}), ${signals.join(" ") || "no signal"}`;
}

export function describeFigures(figures: Figures): string[] {
  const { malicious, legitimate, levels, signals, missed, falsely_flagged } = figures;
  const width = Math.max("AT LEAST".length, ...signals.map(({ id }) => id.length));
  const line = (name: string, found: string, alarms: string) => `${name.padEnd(width)}  ${found.padEnd(16)}  ${alarms}`;
  const share = (count: number, rate: number | null) => rate === null ? "-" : `${count} (${(rate * 100).toFixed(1)}%)`;
  const row = (name: string, counts: Counts) =>
    line(name, share(counts.detected, counts.detection_rate), share(counts.false_alarms, counts.false_alarm_rate));
  const block = (title: string, lines: string[]) => lines.length ? ["", title, ...lines] : [];
  return [
    `Analysed ${malicious} malicious and ${legitimate} legitimate.`,
    ...block(line("AT LEAST", "DETECTED", "FALSE ALARMS"), levels.map((each) => row(each.at_least, each))),
    ...block(line("SIGNAL", "ON MALICIOUS", "ON LEGITIMATE"), signals.map((each) => row(each.id, each))),
    ...block("Missed (malicious, but low):", missed.map(describeMistake)),
    ...block("Falsely flagged (legitimate, but not low):", falsely_flagged.map(describeMistake)),
  ];
}
