import type { EmlAnalysis } from "../analysis/contract.ts";

/** The verdict and its evidence, then the sections that were asked for, as lines for a terminal. */
export function summarize({ verdict, headers, body, report }: EmlAnalysis, path: string): string[] {
  const signals = verdict.signals.flatMap(({ points, label, evidence }) => [
    `  ${`+${points}`.padStart(4)}  ${label}`,
    ...evidence.map((item) => `          ${item}`),
  ]);
  const sections = [
    headers?.map(({ name, value }) => `${name}: ${value}`).join("\n"),
    body?.text ?? body?.html,
    report?.markdown,
  ].flatMap((section) => section ? ["", ...section.replaceAll("\t", " ").split(/\r?\n/)] : []);
  return [`${path}: ${verdict.label} (${verdict.score}/100)`, ...signals, ...sections];
}
