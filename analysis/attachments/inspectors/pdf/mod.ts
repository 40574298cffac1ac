import { findTextLinks } from "../../../links/mod.ts";
import type { Inspector } from "../../inspection.ts";
import { reportActions, reportEmbeddedFiles } from "./actions.ts";
import { Document } from "./document.ts";
import { reportLinks } from "./links.ts";
import { pagesOf } from "./pages.ts";
import { readPages } from "./reading.ts";

export const inspectPdf: Inspector = (bytes, inspection) => {
  const document = new Document(bytes, inspection);
  if (document.state === "locked") inspection.finding("encrypted", inspection.name ?? "PDF");
  if (document.state !== "open") return;
  reportLinks(reportActions(document), inspection);
  const pages = pagesOf(document);
  if (pages.length === 1) inspection.finding("pdf_single_page", "1");
  reportEmbeddedFiles(document);
  const text = readPages(document, pages);
  if (text) inspection.text(text);
  reportLinks(findTextLinks(text), inspection);
};
