import { posix } from "node:path";
import type { Inspection, Inspector } from "../../inspection.ts";
import {
  MAX_TEXT_CHARACTERS,
  reportClass,
  reportField,
  reportHyperlink,
  reportLinkedObject,
  reportLoaded,
  reportText,
} from "./marks.ts";
import { Package, type Part } from "./package.ts";

const MACRO_TYPE = /vbaProject$|macrosheet(?:\+xml)?$/i;
const MACRO_PART = /(?:^|\/)vbaProject\.bin$|\/macrosheets\/[^/]+$/i;
const LOADED_TYPES = new Set(["attachedtemplate", "frame", "subdocument", "afchunk"]);
const EMBEDDED_TYPES = new Set(["oleobject", "package", "afchunk"]);
const CONTENT_TYPES = new Set([
  "officedocument",
  "header",
  "footer",
  "footnotes",
  "sharedstrings",
  "slide",
  "externallink",
]);
const CONTENT_PART =
  /^word\/document\d*\.xml$|^xl\/(?:sharedStrings|externalLinks\/\w+|drawings\/\w+)\.xml$|^ppt\/slides\/\w+\.xml$/i;
const SHEET_PART = /^xl\/worksheets\/[^/]+\.xml$/i;
/** Larger sheets are figures. Their words are in the shared strings and their links in the relationships. */
const MAX_SHEET_BYTES = 256 * 1024;

/** Lower-case paths of the parts that relationships give a role, whatever they are called. */
interface Roles {
  content: Set<string>;
  embedded: Set<string>;
}

export const inspectOoxml: Inspector = (bytes, inspection) => {
  const document = new Package(bytes, inspection);
  const roles: Roles = { content: new Set(), embedded: new Set() };
  const macros = new Set<string>();
  for (const part of document.parts) {
    if (MACRO_PART.test(part.name)) macros.add(part.name);
    if (/\.rels$/i.test(part.name)) readRelationships(part, { document, roles, macros, inspection });
    if (part.name.toLowerCase() !== "[content_types].xml") continue;
    document.readXml(part, {
      open(_, attributes) {
        const name = attributes.get("PartName");
        if (name && MACRO_TYPE.test(attributes.get("ContentType") ?? "")) macros.add(name.replace(/^\//, ""));
      },
    });
  }
  for (const name of macros) inspection.finding("macro", name);

  let text = "";
  for (const part of document.parts) {
    const path = part.name.toLowerCase();
    const isSmallSheet = SHEET_PART.test(path) && (part.size ?? 0) <= MAX_SHEET_BYTES;
    if (roles.embedded.has(path) || /\/embeddings\/[^/]+$|\/activex\/[^/]+\.bin$/.test(path)) inspection.member(part);
    else if (isSmallSheet || CONTENT_PART.test(path) || (roles.content.has(path) && !path.endsWith(".bin"))) {
      const words = readContent(part, { document, inspection });
      if (text.length <= MAX_TEXT_CHARACTERS) text += words;
    }
  }
  reportText(text, inspection);
  document.reportPictures();
};

interface Reading {
  document: Package;
  inspection: Inspection;
}

function readRelationships(
  part: Part,
  { document, roles, macros, inspection }: Reading & { roles: Roles; macros: Set<string> },
): void {
  const folder = posix.dirname(posix.dirname(part.name));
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
      const path = posix.join("/", target.startsWith("/") ? "" : folder, target).slice(1);
      if (MACRO_TYPE.test(type)) macros.add(path);
      else if (CONTENT_TYPES.has(type)) roles.content.add(path.toLowerCase());
      else if (EMBEDDED_TYPES.has(type)) {
        roles.embedded.add(path.toLowerCase());
        // A chart always carries the workbook of its figures.
        if (!folder.endsWith("charts")) inspection.finding("embedded_object", path);
      }
    },
  });
}

/** Reports fields, formulas and objects, and returns the text. */
function readContent(part: Part, { document, inspection }: Reading): string {
  let [text, code, element] = ["", "", ""];
  document.readXml(part, {
    open(name, attributes) {
      element = name;
      if (name === "fldSimple") reportField(attributes.get("instr") ?? "", inspection);
      else if (name === "ddeLink") {
        inspection.finding("dde", `${attributes.get("ddeService") ?? ""}|${attributes.get("ddeTopic") ?? ""}`);
      } else if (/^oleObj/i.test(name)) {
        reportClass(attributes.get("ProgID") ?? attributes.get("progId") ?? "", inspection);
      } else if (name === "fldChar") {
        reportField(code, inspection);
        code = "";
      }
    },
    close(name) {
      element = "";
      if (/^(?:p|si|is|br|tab)$/.test(name) && text.length <= MAX_TEXT_CHARACTERS) text += "\n";
      if (name !== "f") return;
      reportHyperlink(/HYPERLINK\(\s*"([^"]*)/i.exec(code)?.[1] ?? "", inspection);
      code = "";
    },
    text(piece) {
      if (element === "t" && text.length <= MAX_TEXT_CHARACTERS) text += piece;
      else if ((element === "instrText" || element === "f") && code.length <= MAX_TEXT_CHARACTERS) code += piece;
    },
  });
  reportField(code, inspection);
  return text;
}
