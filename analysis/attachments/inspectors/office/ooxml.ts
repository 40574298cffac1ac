import { posix } from "node:path";
import { byteString, readCompoundFile } from "../../../bytes/mod.ts";
import { wordSet } from "../../../policy/mod.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { asListing } from "../link_lists.ts";
import { reportText, wideRuns } from "../text.ts";
import { PART_NAMES } from "./limits.ts";
import { reportHyperlink, reportLinkedObject, reportLoaded } from "./marks.ts";
import { readContent } from "./ooxml_content.ts";
import { Package, type Part } from "./package.ts";
import { isVbaProject, mayHoldCode } from "./vba.ts";

const MACRO_TYPE = /vbaProject$|macrosheet(?:\+xml)?$/i;
const MACRO_PART = /(?:^|\/)vbaProject\.bin$|\/macrosheets\/[^/]+$/i;
const LOADED_TYPES = wordSet("attachedtemplate frame subdocument afchunk");
const EMBEDDED_TYPES = wordSet("oleobject package afchunk");
const EMBEDDED_PART = /\/embeddings\/[^/]+$|\/activex\/[^/]+\.bin$/;
const CONTENT_TYPES = wordSet(
  "officedocument header footer footnotes endnotes comments sharedstrings worksheet drawing slide notesslide " +
    "diagramdata externallink",
);
const CONTENT_PART =
  /^word\/document\d*\.xml$|^xl\/(?:sharedstrings|(?:externallinks|drawings|worksheets)\/[^/]+)\.(?:xml|bin)$|^ppt\/slides\/\w+\.xml$/;
/** Larger parts wait until the others and the pictures have had their turn at the budget. */
const LARGE_PART_BYTES = 1024 * 1024;
/** A part's folder is joined to each of its relationships. Honest paths are under 100 characters. */
const MAX_PATH_LENGTH = 255;

const LONG_PATHS = {
  en: `parts whose path is longer than ${MAX_PATH_LENGTH} characters`,
  fr: `parties dont le chemin dépasse ${MAX_PATH_LENGTH} caractères`,
};

interface Reading {
  document: Package;
  inspection: Inspection;
  /** The lower-case paths of the parts that have a role, whatever they are called. */
  content: Set<string>;
  embedded: Set<string>;
  /** Paths as written, by their lower case. */
  macros: Map<string, string>;
}

export const inspectOoxml: Inspector = (bytes, outer) => {
  const document = new Package(bytes, outer);
  const isWorkbook = document.parts.some(({ name }) => /^xl\//i.test(name));
  const inspection = isWorkbook ? asListing(outer) : outer;
  const reading: Reading = { document, inspection, content: new Set(), embedded: new Set(), macros: new Map() };
  for (const part of document.parts) readRoles(part, reading);
  reportMacros(reading);

  const content = [];
  let hasRoom = true;
  for (const part of document.parts) {
    const path = part.name.toLowerCase();
    if (reading.embedded.has(path) || EMBEDDED_PART.test(path)) hasRoom &&= inspection.member(part);
    else if (reading.content.has(path) || CONTENT_PART.test(path)) content.push(part);
  }
  const large = new Set(content.filter(({ size = 0 }) => size > LARGE_PART_BYTES).sort((a, b) => a.size! - b.size!));
  for (const part of content) if (!large.has(part)) readPart(part, reading);
  document.reportPictures();
  for (const part of large) readPart(part, reading);
};

function readPart(part: Part, { document, inspection }: Reading): void {
  if (!/\.bin$/i.test(part.name)) return readContent(document.readText(part), inspection);
  // A binary workbook has the same parts as records, with their strings in UTF-16.
  const bytes = document.read(part);
  if (bytes) reportText(wideRuns(byteString(bytes)), inspection);
}

function readRoles(part: Part, reading: Reading): void {
  if (MACRO_PART.test(part.name)) addMacro(part.name, reading);
  if (/\.rels$/i.test(part.name)) readRelationships(part, reading);
  if (part.name.toLowerCase() !== "[content_types].xml") return;
  reading.document.readXml(part, {
    open(_, attributes) {
      const name = attributes.get("PartName");
      if (name && MACRO_TYPE.test(attributes.get("ContentType") ?? "")) addMacro(name.replace(/^\//, ""), reading);
    },
  });
}

function addMacro(path: string, { macros, inspection }: Reading): void {
  if (path.length > MAX_PATH_LENGTH) inspection.finding("macro", path);
  else if (inspection.budget.take(PART_NAMES)) macros.set(path.toLowerCase(), path);
}

function reportMacros({ macros, document, inspection }: Reading): void {
  if (!macros.size) return;
  // Two parts may have one name, and either may be the one that Office opens.
  const parts = Map.groupBy(
    document.parts.filter(({ name }) => macros.has(name.toLowerCase())),
    ({ name }) => name.toLowerCase(),
  );
  for (const [key, path] of macros) {
    const isEmpty = !/\.xml$/.test(key) &&
      parts.get(key)?.every((part) => isEmptyProject(document.read(part), inspection));
    if (!isEmpty) inspection.finding("macro", path);
  }
}

function isEmptyProject(bytes: Uint8Array | null, { budget }: Inspection): boolean {
  if (!bytes) return false;
  try {
    const projects = [...readCompoundFile(bytes).storages.values()].filter(isVbaProject);
    return projects.length === 1 && !mayHoldCode(projects[0], budget);
  } catch {
    return false;
  }
}

function readRelationships(part: Part, reading: Reading): void {
  const { document, inspection } = reading;
  const folder = posix.dirname(posix.dirname(part.name));
  let [hasLongPaths, hasRoom] = [false, true];
  document.readXml(part, {
    open(_, attributes) {
      const target = attributes.get("Target");
      if (!target) return;
      const type = posix.basename(attributes.get("Type") ?? "").toLowerCase();
      if (attributes.get("TargetMode")?.toLowerCase() === "external") {
        if (type === "hyperlink") reportHyperlink(target, inspection);
        else if (type === "oleobject") reportLinkedObject(target, inspection);
        else if (LOADED_TYPES.has(type) || /^(?:mhtml|ms-msdt):/i.test(target)) reportLoaded(target, inspection);
        return;
      }
      if (!MACRO_TYPE.test(type) && !CONTENT_TYPES.has(type) && !EMBEDDED_TYPES.has(type)) return;
      const base = target.startsWith("/") ? "" : folder;
      if (base.length + target.length > MAX_PATH_LENGTH) hasLongPaths = true;
      else if ((hasRoom &&= inspection.budget.take(PART_NAMES))) {
        addRole({ path: posix.join("/", base, target).slice(1), type, folder }, reading);
      }
    },
  });
  if (hasLongPaths) inspection.skipped(LONG_PATHS, { excessive: true });
}

function addRole({ path, type, folder }: { path: string; type: string; folder: string }, reading: Reading): void {
  if (MACRO_TYPE.test(type)) return addMacro(path, reading);
  const isEmbedded = EMBEDDED_TYPES.has(type);
  (isEmbedded ? reading.embedded : reading.content).add(path.toLowerCase());
  // A chart always carries the workbook of its figures.
  if (isEmbedded && !folder.endsWith("charts")) reading.inspection.finding("embedded_object", path);
}
