/** Notes, scripts, logs and exports. */
import { decodeText } from "../../bytes/mod.ts";
import type { Inspector } from "../inspection.ts";
import { asListing, programExtension } from "./link_lists.ts";
import { breakLines, reportText, reportWrittenLinks, stepsOf, TextPieces } from "./text.ts";
import { scanXml } from "./xml.ts";

/** A line that starts with a date and a time, perhaps after a client's address or a level. */
const LOG_ENTRY = /^.{0,50}?\d[:T ]\d\d:\d\d:\d\d.*/gm;
const MIN_LOG_ENTRIES = 20;
const LOG_HEAD_LENGTH = 32 * 1024;
const CELL_SEPARATOR = /[,;\t]+/g;

const LOGGED_LINKS = {
  en: "the links in its dated lines, except those to programs",
  fr: "les liens de ses lignes datées, sauf ceux vers des programmes",
};

function decodeFile(bytes: Uint8Array): string {
  const isBareUtf16 = bytes[1] === 0 && bytes[3] === 0;
  return decodeText(bytes, isBareUtf16 ? "utf-16le" : null);
}

export const inspectPlainText: Inspector = (bytes, inspection) => {
  const text = decodeFile(bytes), listing = asListing(inspection);
  const isTable = /\.[ct]sv$/i.test(inspection.name ?? "");
  const isLog = (text.slice(0, LOG_HEAD_LENGTH).match(LOG_ENTRY)?.length ?? 0) >= MIN_LOG_ENTRIES;
  const split = (lines: string) => isTable ? breakLines(lines, CELL_SEPARATOR) : lines;
  let hasLoggedLinks = false;
  for (const step of stepsOf(text)) {
    if (!isLog) {
      reportText(split(step), listing);
      continue;
    }
    // A log records what machines asked for, attackers' included. Nobody is asked to follow that.
    inspection.text(split(step));
    reportWrittenLinks(split(step.replace(LOG_ENTRY, "")), listing);
    reportWrittenLinks(split(step.match(LOG_ENTRY)?.join("\n") ?? ""), {
      budget: inspection.budget,
      link: (found) => programExtension(found.raw) ? listing.link(found) : hasLoggedLinks = true,
    });
  }
  if (hasLoggedLinks) inspection.skipped(LOGGED_LINKS);
};

/** Only its text is read: the addresses in its attributes are namespaces and schemas. */
export const inspectXml: Inspector = (bytes, inspection) => {
  const text = new TextPieces();
  const endLine = () => text.add("\n");
  scanXml(decodeFile(bytes), { open() {}, close: endLine, text: (piece) => text.add(piece) });
  reportText(text.take(), asListing(inspection));
};
