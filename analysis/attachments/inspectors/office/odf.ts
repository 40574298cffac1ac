import type { Inspection, Inspector } from "../../inspection.ts";
import { asListing } from "../link_lists.ts";
import { reportText, TextPieces } from "../text.ts";
import { reportEncrypted, reportFormula, reportHyperlink, reportLoaded } from "./marks.ts";
import { Package, type Part } from "./package.ts";

/** `script-lc.xml` and `script-lb.xml` only list libraries, and are written for empty ones too. */
const MACRO_PART = /^(?:Basic|Scripts)\/(?!(?:.*\/)?script-l[bc]\.xml$)/i;
/** Headers and footers are with the styles. An embedded document has a folder of its own. */
const CONTENT_PART = /(?:^|\/)content\.xml$|^styles\.xml$/;
const BREAKS = new Set(["p", "h", "s", "tab", "line-break"]);
const LOADING_ELEMENTS = new Set(["object", "object-ole", "floating-frame", "section-source"]);

export const inspectOdf: Inspector = (bytes, inspection) => {
  const document = new Package(bytes, inspection);
  let isEncrypted = false;
  for (const part of document.parts) {
    if (MACRO_PART.test(part.name)) inspection.finding("macro", part.name);
    if (part.name !== "META-INF/manifest.xml") continue;
    document.readXml(part, { open: (name) => isEncrypted ||= name === "encryption-data" });
  }
  if (isEncrypted) return reportEncrypted("encryption-data", inspection);

  for (const part of document.parts.filter(({ name }) => /^Object ?\d+$/.test(name))) {
    inspection.finding("embedded_object", part.name);
    if (!inspection.member(part)) break;
  }
  for (const part of document.parts) if (CONTENT_PART.test(part.name)) readContent(part, { document, inspection });
  document.reportPictures();
};

function readContent(part: Part, { document, inspection }: { document: Package; inspection: Inspection }): void {
  const text = new TextPieces();
  let reader = inspection;
  document.readXml(part, {
    open(name, attributes) {
      if (name === "spreadsheet" && reader === inspection) reader = asListing(inspection);
      if (attributes.size) reportElement(name, { attributes, inspection: reader });
    },
    close: (name) => BREAKS.has(name) && text.add(name === "s" ? " " : "\n"),
    text: (piece) => text.add(piece),
  });
  reportText(text.take(), reader);
}

function reportElement(
  name: string,
  { attributes, inspection }: { attributes: Map<string, string>; inspection: Inspection },
): void {
  const target = attributes.get("href");
  const application = attributes.get("dde-application");
  if (application) inspection.finding("dde", `${application}|${attributes.get("dde-topic") ?? ""}`);
  reportFormula(attributes.get("formula") ?? "", inspection);
  if (!target) return;
  if (name === "a") reportHyperlink(target, inspection);
  else if (LOADING_ELEMENTS.has(name)) reportLoaded(target, inspection);
}
