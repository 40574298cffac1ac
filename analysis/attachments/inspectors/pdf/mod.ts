import { findTextLinks } from "../../../links/mod.ts";
import type { Inspector } from "../../inspection.ts";
import { reportActions, reportEmbeddedFiles } from "./actions.ts";
import { Document } from "./document.ts";
import { scanImages } from "./images.ts";
import { firstPages } from "./pages.ts";
import { TextReader } from "./text.ts";

const PAGES_SEARCHED = 3;

export const inspectPdf: Inspector = (bytes, inspection) => {
  const document = new Document(bytes, inspection);
  if (document.isLocked) return inspection.finding("encrypted", inspection.name ?? "PDF");
  reportActions(document);
  const pages = firstPages(document, PAGES_SEARCHED);
  if (pages.length === 1) inspection.finding("pdf_single_page", "1");
  const text = pages.length ? new TextReader(document).read(pages[0]) : "";
  if (text) inspection.text(text);
  for (const link of findTextLinks(text)) inspection.link(link);
  reportEmbeddedFiles(document);
  scanImages(document, pages.filter(() => inspection.budget.take("pages")).map((page) => page.resources));
};
