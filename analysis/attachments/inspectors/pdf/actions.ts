import { byteString } from "../../../bytes/mod.ts";
import { findTextLinks, type FoundLink } from "../../../links/mod.ts";
import type { Document } from "./document.ts";
import { Dict, PdfString, type Value } from "./lexer.ts";
import { PDF_TEXT } from "./limits.ts";
import { isFormatting, noticeIn } from "./scripts.ts";

const MAX_DETAIL = 120;
const MAX_NAME_LENGTH = 2000;
const FILE_KEYS = ["UF", "F", "DOS", "Unix", "Mac"];
const REMOTE_ACTIONS = new Set<Value>(["GoToR", "GoToE", "SubmitForm", "ImportData"]);
const REMOTE_TARGET = /^(?:[a-z][a-z\d+.-]{1,30}:|\\\\|\/\/)/i;

function textOf(document: Document, value: Value): string {
  if (value instanceof PdfString) return value.text.trim();
  const bytes = value instanceof Dict && value.stream && document.read(value);
  return bytes ? new PdfString(byteString(bytes)).text.trim() : "";
}

/** The texts under one key of these dictionaries, through file specifications. */
function textsAt(document: Document, { dicts, key }: { dicts: Dict[]; key: string }): string[] {
  const values = document.reach(dicts.map((dict) => dict.get(key)), FILE_KEYS);
  return [...values].map((value) => textOf(document, value)).filter(Boolean);
}

/** Reports what the file does by itself or on a click, and returns the links that this follows. */
export function reportActions(document: Document): FoundLink[] {
  const { inspection, dicts } = document;
  const actions = dicts.filter((dict) => dict.has("S"));
  const launches = actions.filter((action) => document.get(action, "S") === "Launch");
  const launched = ["Win", "F"].flatMap((key) => textsAt(document, { dicts: launches, key }));
  if (launches.length) inspection.finding("pdf_launch", (launched[0] ?? "/Launch").slice(0, MAX_DETAIL));
  if (dicts.some((dict) => dict.has("XFA"))) document.skip("xfa");

  const remote = actions.filter((action) => REMOTE_ACTIONS.has(document.get(action, "S")));
  const files = [...textsAt(document, { dicts: remote, key: "F" }), ...launched];
  const targets = [
    ...textsAt(document, { dicts: actions, key: "URI" }),
    ...files.filter((raw) => REMOTE_TARGET.test(raw)),
  ];
  const scripted = reportScripts(document, actions.filter((action) => action.has("JS")));
  return [...targets.map((raw): FoundLink => ({ raw, source: "href" })), ...findTextLinks(scripted.join("\n"))];
}

/** Returns the texts whose addresses the scripts open or show. */
function reportScripts(document: Document, scripts: Dict[]): string[] {
  if (!scripts.length) return [];
  const { inspection } = document;
  const triggers = document.dicts.flatMap((dict) => {
    const events = document.dict(dict, "AA");
    return [dict.get("OpenAction"), dict.get("JavaScript"), events?.get("O"), events?.get("PO"), events?.get("PV")];
  });
  const onOpening = document.reach(triggers, ["Next", "Names", "Kids"]);
  const texts: string[] = [];
  for (const kind of ["pdf_auto_script", "pdf_script"] as const) {
    const dicts = scripts.filter((script) => onOpening.has(script) === (kind === "pdf_auto_script"));
    let harmful: string | undefined;
    for (const code of textsAt(document, { dicts, key: "JS" })) {
      // A script that is not read whole is not known to be harmless.
      const read = code.slice(0, document.charge(PDF_TEXT, code.length)), isWhole = read.length === code.length;
      if (isWhole && isFormatting(code)) continue;
      const notice = isWhole ? noticeIn(code) : null;
      if (notice === null) harmful ??= code;
      else if (notice) {
        inspection.text(notice);
        texts.push(notice);
      }
      // An address in a comment or a licence is no link; one that the script opens is.
      if (/launchURL|getURL|submitForm/.test(read)) texts.push(read.replace(/["']/g, " "));
    }
    if (harmful) inspection.finding(kind, harmful.slice(0, MAX_DETAIL).replace(/\s+/g, " "));
  }
  return texts;
}

export function reportEmbeddedFiles(document: Document): void {
  const names = new Map<Dict, string | null>();
  for (const dict of document.dicts) {
    if (dict.stream && dict.get("Type") === "EmbeddedFile" && !names.has(dict)) names.set(dict, null);
    const streams = document.dict(dict, "EF");
    if (!streams) continue;
    const name = FILE_KEYS.map((key) => document.get(dict, key)).find((value) => value instanceof PdfString);
    for (const key of FILE_KEYS) {
      const stream = document.dict(streams, key);
      if (stream?.stream && !names.get(stream)) names.set(stream, name ? shortened(name.text) : null);
    }
  }
  for (const [stream, name] of names) {
    const size = document.number(stream.get("Params"), "Size");
    if (!document.inspection.member({ name, size, read: () => document.read(stream) })) return;
  }
}

/** Many files may share one long name. Its end, which says what the file is, is kept. */
function shortened(name: string): string {
  return name.length > MAX_NAME_LENGTH
    ? `${name.slice(0, MAX_NAME_LENGTH / 2)}…${name.slice(-MAX_NAME_LENGTH / 2)}`
    : name;
}
