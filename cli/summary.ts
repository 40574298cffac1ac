import type { Address, EmlAnalysis } from "../analysis/contract.ts";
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
  en: { subject: "Subject", from: "From", checks: "Checks", links: "Risky links", files: "Attachments" },
  fr: { subject: "Objet", from: "De", checks: "Contrôles", links: "Liens à risque", files: "Pièces jointes" },
};

function mailbox({ name, address }: Address): string {
  return [name, address && `<${address}>`].filter(Boolean).join(" ");
}

function section(title: string, lines: Line[]): Line[] {
  const rest = lines.length > MAX_LISTED ? [`  … +${lines.length - MAX_LISTED}`] : [];
  return lines.length ? ["", { text: title, tone: "bold" }, ...lines.slice(0, MAX_LISTED), ...rest] : [];
}

/** The verdict and its evidence, the main facts, then the sections that were asked for. */
export function summarize(analysis: EmlAnalysis, path: string): Line[] {
  const { verdict, message, authentication, links, attachments, headers, body, report, stix, misp } = analysis;
  const words = WORDS[analysis.lang];
  const checks = (["spf", "dkim", "dmarc"] as const).map((name) => `${name}=${authentication[name].result ?? "-"}`);
  const asked = [
    headers?.map(({ name, value }) => `${name}: ${value}`).join("\n"),
    body?.text ?? body?.html,
    report?.markdown,
    JSON.stringify(stix),
    JSON.stringify(misp),
  ];
  return [
    { text: `${path}: ${verdict.label} (${verdict.score}/100)`, tone: TONES[verdict.level] },
    ...verdict.signals.flatMap(({ points, label, severity, evidence }): Line[] => [
      { text: `  ${`+${points}`.padStart(4)}  ${label}`, tone: TONES[severity] },
      ...evidence.map((item): Line => ({ text: `          ${item}`, tone: "dim" })),
    ]),
    "",
    `${words.subject.padEnd(10)}${message.subject.slice(0, MAX_SUBJECT_LENGTH)}`,
    `${words.from.padEnd(10)}${mailbox(message.from)}`,
    `${words.checks.padEnd(10)}${checks.join("  ")}`,
    ...section(
      words.links,
      links.filter(({ risk }) => TONES[risk])
        .map(({ url_defanged: url, flags, risk }) => ({ text: `  ${url}  (${flags.join(", ")})`, tone: TONES[risk] })),
    ),
    ...section(
      words.files,
      attachments.map(({ filename, content_type: type, size, sha256, dangerous }) => (
        { text: `  ${filename ?? type}  ${size} B  ${sha256 ?? "—"}`, tone: dangerous ? "red" : undefined }
      )),
    ),
    ...asked.flatMap((text) => text ? ["", ...text.replaceAll("\t", " ").split(/\r?\n/)] : []),
  ];
}
