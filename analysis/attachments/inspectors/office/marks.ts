import { findTextLinks } from "../../../links/mod.ts";
import type { Inspection } from "../../inspection.ts";

/** A lure is on the first page. */
const MAX_WORDING_CHARACTERS = 8192;
const MAX_PICTURES = 4;
/** Of a document's text, and of one field. */
export const MAX_TEXT_CHARACTERS = 1_000_000;

const NETWORK_PATH = /^(?:file:(?:[\\/]{2,6})?)?[\\/]{2}[^\\/.?]/i;
const LOCAL_PATH = /^(?:file:[\\/]*)?[a-z]:|^file:\/\/localhost\//i;
const SCHEME = /^(?!file:)[a-z][a-z\d+.-]+:/i;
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

export function reportText(text: string, inspection: Inspection): void {
  if (text.trim()) inspection.text(text.slice(0, MAX_WORDING_CHARACTERS));
  for (const link of findTextLinks(text.slice(0, MAX_TEXT_CHARACTERS))) inspection.link(link);
  if (text.length <= MAX_TEXT_CHARACTERS) return;
  inspection.skipped({ en: "text past a million characters", fr: "texte au-delà d'un million de caractères" });
}

export function reportEncrypted(mark: string, inspection: Inspection): void {
  inspection.finding("encrypted", mark);
  inspection.skipped({ en: "encrypted content", fr: "contenu chiffré" });
}

/** The first pictures, for their QR codes. */
export function reportPictures(pictures: (() => Uint8Array | null)[], inspection: Inspection): void {
  for (const read of pictures.slice(0, MAX_PICTURES)) {
    const bytes = read();
    if (bytes) inspection.part(bytes);
  }
  if (pictures.length <= MAX_PICTURES) return;
  inspection.skipped({
    en: `pictures after the first ${MAX_PICTURES}`,
    fr: `images après les ${MAX_PICTURES} premières`,
  });
}
