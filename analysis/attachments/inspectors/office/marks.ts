import type { Inspection } from "../../inspection.ts";

const NETWORK_PATH = /^(?:file:(?:[\\/]{2,6})?)?[\\/]{2}[^\\/.?]/i;
const LOCAL_PATH = /^(?:file:[\\/]*)?[a-z]:|^file:\/\/localhost\//i;
const SCHEME = /^(?!file:)[a-z][a-z\d+.-]+:/i;
const HYPERLINK_CALL = /HYPERLINK\(\s*"([^"]*(?:"\s*&\s*"[^"]*){0,4096})/gi;
const WORKBOOK = /^(?:https?:|file:|\\\\)[^?#!]*\.xls[xmb]?(?:!|$)/i;

function isRemote(target: string): boolean {
  return !LOCAL_PATH.test(target) && (NETWORK_PATH.test(target) || SCHEME.test(target));
}

/** Something that the document loads by itself. */
export function reportLoaded(target: string, inspection: Inspection): void {
  if (!isRemote(target.trim())) return;
  inspection.finding("remote_object", target);
  inspection.link({ raw: target, source: "frame" });
}

/** Charts and tables are linked to workbooks on company servers every day. */
export function reportLinkedObject(target: string, inspection: Inspection): void {
  if (!WORKBOOK.test(target)) reportLoaded(target, inspection);
  else if (/^http/i.test(target)) reportHyperlink(target, inspection);
}

export function reportHyperlink(target: string, inspection: Inspection): void {
  if (isRemote(target.trim())) inspection.link({ raw: target, source: "href" });
}

export function reportClass(name: string, inspection: Inspection): void {
  if (/^equation\.[23]/i.test(name)) inspection.finding("equation_object", name);
}

/** The instruction of a Word field. */
export function reportField(instruction: string, inspection: Inspection): void {
  const field = instruction.trim();
  const [, name, quoted, bare] = /^([a-z]+)\b\s*(?:\\[^l\\]\s+){0,4}(?:"([^"]*)|(\S*))/i.exec(field) ?? [];
  if (!name) return;
  const target = (quoted ?? bare).replaceAll("\\\\", "\\");
  if (/^dde(?:auto)?$/i.test(name)) inspection.finding("dde", field);
  else if (/^hyperlink$/i.test(name)) reportHyperlink(target, inspection);
  else if (/^includetext$/i.test(name)) reportLoaded(target, inspection);
}

/** The formula of a cell. An address may be spelt in pieces that `&` joins. */
export function reportFormula(formula: string, inspection: Inspection): void {
  if (!/HYPERLINK/i.test(formula)) return;
  for (const [, pieces] of formula.matchAll(HYPERLINK_CALL)) {
    reportHyperlink(pieces.replace(/"\s*&\s*"/g, ""), inspection);
  }
}

export function reportEncrypted(mark: string, inspection: Inspection): void {
  inspection.finding("encrypted", mark);
  inspection.skipped({ en: "encrypted content", fr: "contenu chiffré" });
}
