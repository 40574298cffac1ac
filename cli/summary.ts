import { type Address, defangText, type EmlAnalysis, reportedMessage, type Signal } from "../analysis/contract.ts";
import type { Line, Tone } from "./terminal.ts";

const MAX_LISTED = 10;
const MAX_SUBJECT_LENGTH = 200;

const TONES: Record<string, Tone | undefined> = {
  critical: "red",
  high: "red",
  danger: "red",
  moderate: "yellow",
  warning: "yellow",
  low: "green",
};

const WORDS = {
  en: {
    category: "Category",
    subject: "Subject",
    from: "From",
    reporter: "Reporter",
    actions: "What to do",
    checks: "Checks",
    indicators: "Indicators to block",
    links: "Risky links",
    files: "Attachments",
    observations: "Observations",
    suppressed: "Suppressed signals",
  },
  fr: {
    category: "Catégorie",
    subject: "Objet",
    from: "De",
    reporter: "Déclarant",
    actions: "Que faire",
    checks: "Contrôles",
    indicators: "Indicateurs à bloquer",
    links: "Liens à risque",
    files: "Pièces jointes",
    observations: "Observations",
    suppressed: "Signaux écartés",
  },
};

function mailbox({ name, address }: Address): string {
  return [name, address && `<${address}>`].filter(Boolean).join(" ");
}

function section(title: string, lines: Line[]): Line[] {
  return lines.length ? ["", { text: title, tone: "bold" }, ...lines] : [];
}

function firstOf(lines: Line[]): Line[] {
  return lines.length > MAX_LISTED ? [...lines.slice(0, MAX_LISTED), `  … +${lines.length - MAX_LISTED}`] : lines;
}

function evidenceLines(evidence: string[]): Line[] {
  return evidence.map((item) => ({ text: `          ${item}`, tone: "dim" }));
}

function explanation({ explain, lang }: EmlAnalysis): Line[] {
  if (!explain) return [];
  const observations = explain.observations.flatMap(({ id, basis, evidence }) => {
    return [`  ${id}  (${basis})`, ...evidenceLines(evidence)];
  });
  return [
    ...section(WORDS[lang].observations, observations),
    ...section(WORDS[lang].suppressed, explain.suppressed.map(({ id, reason }) => `  ${id}  ${reason}`)),
  ];
}

function actionLines({ advice, indicators }: EmlAnalysis): Line[] {
  const defanged = new Map(indicators.map((indicator) => [indicator.value, indicator.defanged]));
  return advice.actions.flatMap(({ label, values }) => [
    `  - ${label}`,
    ...firstOf(evidenceLines(values.map((value) => defanged.get(value) ?? defangText(value)))),
  ]);
}

/** The reported message's, then what counts against the message that carried it. */
function signalsOf(analysis: EmlAnalysis): Signal[] {
  const { signals } = analysis.verdict;
  if (!analysis.reported) return signals;
  const own = signals.filter(({ id, points }) =>
    id === "content_not_inspected" || (points && id !== "attached_message")
  );
  return [...reportedMessage(analysis).verdict.signals, ...own];
}

/** The verdict and its evidence, the reported message's main facts, the actions, then the sections that were asked for. */
export function summarize(analysis: EmlAnalysis, path: string): Line[] {
  const { verdict, reported, headers, body, report, stix, misp } = analysis;
  const { message, authentication, links, attachments } = reportedMessage(analysis);
  const reporter = reported && mailbox(reported.reporter);
  const words = WORDS[analysis.lang];
  const checks = (["spf", "dkim", "dmarc"] as const).map((name) => `${name}=${authentication[name].result ?? "-"}`);
  const indicators = analysis.indicators.map(({ type, defanged, signal }) =>
    `  ${type.padEnd(8)}${defanged}  (${signal})`
  );
  const riskyLinks = links.filter(({ risk }) => TONES[risk])
    .map(({ url_defanged: url, flags, risk }) => ({ text: `  ${url}  (${flags.join(", ")})`, tone: TONES[risk] }));
  const files = attachments.map(({ filename, content_type: type, size, sha256, dangerous }): Line => (
    { text: `  ${filename ?? type}  ${size} B  ${sha256 ?? "—"}`, tone: dangerous ? "red" : undefined }
  ));
  const asked = [
    headers?.map(({ name, value }) => `${name}: ${value}`).join("\n"),
    body?.text ?? body?.html,
    report?.markdown,
    JSON.stringify(stix),
    JSON.stringify(misp),
  ];
  return [
    { text: `${path}: ${verdict.label} (${verdict.score}/100)`, tone: TONES[verdict.level] },
    verdict.summary,
    ...signalsOf(analysis).flatMap(({ points, label, severity, evidence }): Line[] => [
      { text: `  ${`+${points}`.padStart(4)}  ${label}`, tone: TONES[severity] },
      ...evidenceLines(evidence),
    ]),
    "",
    `${words.category.padEnd(10)}${verdict.category}`,
    `${words.subject.padEnd(10)}${message.subject.slice(0, MAX_SUBJECT_LENGTH)}`,
    `${words.from.padEnd(10)}${mailbox(message.from)}`,
    ...reporter ? [`${words.reporter.padEnd(10)}${reporter}`] : [],
    `${words.checks.padEnd(10)}${checks.join("  ")}`,
    ...section(words.actions, actionLines(analysis)),
    ...section(words.indicators, indicators),
    ...section(words.links, firstOf(riskyLinks)),
    ...section(words.files, firstOf(files)),
    ...explanation(analysis),
    ...asked.flatMap((text) => text ? ["", ...text.replaceAll("\t", " ").split(/\r?\n/)] : []),
  ];
}
