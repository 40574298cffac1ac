import { findTextLinks } from "../../../links/mod.ts";
import type { Inspector } from "../../inspection.ts";
import { PAGES } from "./limits.ts";
import { reportActions, reportEmbeddedFiles } from "./actions.ts";
import { ContentReader, type Operation } from "./content.ts";
import { Document } from "./document.ts";
import { Drawing } from "./drawing.ts";
import { scanImage, scanImages } from "./images.ts";
import { Dict } from "./lexer.ts";
import { firstPages, type Page } from "./pages.ts";
import { TextReader } from "./text.ts";

const PAGES_SEARCHED = 3;
/** An inline image, a form, or a run of boxes. */
const MAY_DRAW_CODE = /\s(?:BI|Do)\s|(?:\sre\s[^reT]{1,80}(?:rg[^reT]{1,80})?re\s)/;

export const inspectPdf: Inspector = (bytes, inspection) => {
  const document = new Document(bytes, inspection);
  if (document.isLocked) return inspection.finding("encrypted", inspection.name ?? "PDF");
  reportActions(document);
  const pages = firstPages(document, PAGES_SEARCHED);
  if (pages.length === 1) inspection.finding("pdf_single_page", "1");
  reportEmbeddedFiles(document);
  const searched = pages.filter(() => inspection.budget.take(PAGES));
  searched.forEach((page, index) => readPage(document, { page, isFirst: index === 0 }));
  scanImages(document, searched.map((page) => page.resources));
};

function readPage(document: Document, { page, isFirst }: { page: Page; isFirst: boolean }): void {
  const { inspection } = document;
  const content = new ContentReader(document);
  const reader = isFirst ? new TextReader(document) : undefined;
  const drawing = new Drawing();
  const visit = (operation: Operation) => {
    reader?.visit(operation);
    drawing.visit(operation);
    const [image] = operation.operands;
    if (operation.operator === "ID" && image instanceof Dict) scanImage(document, image);
  };
  const only = isFirst ? undefined : MAY_DRAW_CODE;
  for (const stream of document.list(page.dict, "Contents")) {
    content.run(stream, { resources: page.resources, only, visit });
  }
  const text = reader?.text ?? "";
  if (text) inspection.text(text);
  for (const link of findTextLinks(text)) inspection.link(link);
  drawing.scan(inspection);
}
