import { type EmlAnalysis, type Level, LEVELS } from "../../analysis/contract.ts";
import type { Label } from "./samples.ts";

type Verdict = EmlAnalysis["verdict"];

interface Scored {
  id: string;
  label: string;
  points: number;
}

export interface Change {
  file: string;
  label: Label | null;
  before: { level: Level; score: number };
  after: { level: Level; score: number };
  gained: Scored[];
  lost: Scored[];
  /** The signals of both verdicts whose points differ. */
  rescored: (Scored & { points_before: number })[];
}

export function changeOf(before: Verdict, after: Verdict): Omit<Change, "file" | "label"> {
  const [old, now] = [before, after].map(({ signals }) =>
    new Map(signals.map(({ id, label, points }) => [id, { id, label, points }]))
  );
  return {
    before: { level: before.level, score: before.score },
    after: { level: after.level, score: after.score },
    gained: [...now.values()].filter(({ id }) => !old.has(id)),
    lost: [...old.values()].filter(({ id }) => !now.has(id)),
    rescored: [...now.values()].map((signal) => ({ ...signal, points_before: (old.get(signal.id) ?? signal).points }))
      .filter(({ points, points_before }) => points !== points_before),
  };
}

export function describeChanges(changes: readonly Change[], compared: number): string[] {
  const raised = changes.filter(({ before, after }) => LEVELS.indexOf(after.level) > LEVELS.indexOf(before.level));
  const counts = `${raised.length} up, ${changes.length - raised.length} down`;
  return [
    `Messages whose level changes: ${changes.length} of ${compared}${changes.length ? ` (${counts})` : ""}.`,
    ...changes.flatMap(({ file, label, before, after, gained, lost, rescored }) => [
      "",
      `${file}${label ? ` (${label})` : ""}: ${before.level} (${before.score}) -> ${after.level} (${after.score})`,
      ...gained.map(({ id, points, label }) => `  + ${id} (${points}) ${label}`),
      ...lost.map(({ id, points, label }) => `  - ${id} (${points}) ${label}`),
      ...rescored.map(({ id, points, points_before, label }) => `  ~ ${id} (${points_before} -> ${points}) ${label}`),
    ]),
  ];
}
