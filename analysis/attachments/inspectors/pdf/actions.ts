import { byteString } from "../../../message/charsets.ts";
import { findTextLinks } from "../../../links/mod.ts";
import type { Document } from "./document.ts";
import { Dict, PdfString, type Value } from "./lexer.ts";

const MAX_DETAIL = 120;
const MAX_FORMATTING_LENGTH = 1000;
const FILE_KEYS = ["UF", "F", "DOS", "Unix", "Mac"];
const REMOTE_ACTIONS = new Set<Value>(["GoToR", "GoToE", "SubmitForm", "ImportData"]);
const REMOTE_TARGET = /^(?:[a-z][a-z\d+.-]{1,30}:|\\\\|\/\/)/i;
/** Acrobat's own field helpers, called with literal arguments alone. */
const FORMATTING_CALL =
  /AF(?:Number|Percent|Date|Time|Special|Simple|Range)_\w+\((?:"[^"\\]*"|'[^'\\]*'|true|false|new Array ?\((?:"[^"\\]*"|[\s,])*\)|[\d\s,.[\]-])*\)/g;

function textOf(document: Document, value: Value): string {
  if (value instanceof PdfString) return value.text.trim();
  const bytes = value instanceof Dict && value.stream && document.read(value);
  return bytes ? new PdfString(byteString(bytes)).text.trim() : "";
}

/** The distinct texts under one key of these dictionaries, through file specifications. */
function textsAt(document: Document, { dicts, key }: { dicts: Dict[]; key: string }): Set<string> {
  const values = document.reach(dicts.map((dict) => dict.get(key)), FILE_KEYS);
  return new Set([...values].map((value) => textOf(document, value)).filter(Boolean));
}

export function reportActions(document: Document): void {
  const { inspection, dicts } = document;
  const actions = dicts.filter((dict) => dict.has("S"));
  for (const raw of textsAt(document, { dicts: actions, key: "URI" })) inspection.link({ raw, source: "href" });

  const remote = actions.filter((action) => REMOTE_ACTIONS.has(document.get(action, "S")));
  for (const raw of textsAt(document, { dicts: remote, key: "F" })) {
    if (REMOTE_TARGET.test(raw)) inspection.link({ raw, source: "href" });
  }

  const launches = actions.filter((action) => document.get(action, "S") === "Launch");
  const targets = ["Win", "F"].flatMap((key) => [...textsAt(document, { dicts: launches, key })]);
  if (launches.length) inspection.finding("pdf_launch", (targets[0] ?? "/Launch").slice(0, MAX_DETAIL));
  for (const raw of targets) if (REMOTE_TARGET.test(raw)) inspection.link({ raw, source: "href" });

  reportScripts(document, actions.filter((action) => action.has("JS")));
}

function reportScripts(document: Document, scripts: Dict[]): void {
  if (!scripts.length) return;
  const triggers = document.dicts.flatMap((dict) => {
    const events = document.dict(dict, "AA");
    return [dict.get("OpenAction"), dict.get("JavaScript"), events?.get("O"), events?.get("PO"), events?.get("PV")];
  });
  const onOpening = document.reach(triggers, ["Next", "Names", "Kids"]);
  for (const kind of ["pdf_auto_script", "pdf_script"] as const) {
    const dicts = scripts.filter((script) => onOpening.has(script) === (kind === "pdf_auto_script"));
    const codes = [...textsAt(document, { dicts, key: "JS" })].filter((code) => !isFormatting(code));
    if (codes.length) document.inspection.finding(kind, codes[0].slice(0, MAX_DETAIL).replace(/\s+/g, " "));
    // An address in a comment or a licence is no link; one that the script opens is.
    for (const code of codes.filter((code) => /launchURL|getURL|submitForm/.test(code))) {
      for (const link of findTextLinks(code.replace(/["']/g, " "))) document.inspection.link(link);
    }
  }
}

function isFormatting(code: string): boolean {
  return code.length <= MAX_FORMATTING_LENGTH && !/[^\s;]/.test(code.replace(FORMATTING_CALL, ""));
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
      if (stream?.stream && !names.get(stream)) names.set(stream, name?.text ?? null);
    }
  }
  for (const [stream, name] of names) {
    const size = document.number(stream.get("Params"), "Size");
    if (!document.inspection.member({ name, size, read: () => document.read(stream) })) return;
  }
}
