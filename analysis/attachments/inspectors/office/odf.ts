import type { Inspection, Inspector } from "../../inspection.ts";
import { MAX_TEXT_CHARACTERS, reportEncrypted, reportHyperlink, reportLoaded, reportText } from "./marks.ts";
import { Package } from "./package.ts";

/** `script-lc.xml` and `script-lb.xml` only list libraries, and are written for empty ones too. */
const MACRO_PART = /^(?:Basic|Scripts)\/(?!(?:.*\/)?script-l[bc]\.xml$)/i;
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

  let text = "";
  const add = (piece: string) => text.length <= MAX_TEXT_CHARACTERS && (text += piece);
  for (const part of document.parts) {
    if (/^Object ?\d+$/.test(part.name)) {
      inspection.finding("embedded_object", part.name);
      inspection.member(part);
    } else if (part.name === "content.xml") {
      document.readXml(part, {
        open: (name, attributes) => reportElement(name, { attributes, inspection }),
        close: (name) => /^(?:p|h|s|tab|line-break)$/.test(name) && add(name === "s" ? " " : "\n"),
        text: add,
      });
    }
  }
  reportText(text, inspection);
  document.reportPictures();
};

function reportElement(
  name: string,
  { attributes, inspection }: { attributes: Map<string, string>; inspection: Inspection },
): void {
  const target = attributes.get("href");
  const application = attributes.get("dde-application");
  if (application) inspection.finding("dde", `${application}|${attributes.get("dde-topic") ?? ""}`);
  if (!target) return;
  if (name === "a") reportHyperlink(target, inspection);
  else if (LOADING_ELEMENTS.has(name)) reportLoaded(target, inspection);
}
