import type { Budget } from "../../../common/mod.ts";
import { ContentReader, type Operation } from "./content.ts";
import type { Document } from "./document.ts";
import { Drawing } from "./drawing.ts";
import { Fonts } from "./fonts.ts";
import { ImageSearch, scanImage } from "./images.ts";
import { Dict, type Value } from "./lexer.ts";
import { PDF_TEXT } from "./limits.ts";
import { contentsOf, type Page } from "./pages.ts";
import { TextReader } from "./text.ts";

/** A reader sees these first, so their pictures are searched before any others. */
const FRONT_PAGES = 3;

/** Searches every page for QR codes, and returns their text. Each has its share, so a dense one hides no other. */
export function readPages(document: Document, pages: Page[]): string {
  const { inspection } = document;
  // The pictures come second, and need something left to be unpacked with.
  const budget = inspection.budget.share({ turn: 0, count: 2 });
  const reader = new PageReader(document);
  const read = pages.map((page, turn) => reader.read(page, budget.share({ turn, count: pages.length })));
  const images = new ImageSearch(document);
  for (const some of [read.slice(0, FRONT_PAGES), read.slice(FRONT_PAGES)]) {
    images.scan(some.flatMap(({ resources }) => resources));
  }
  return read.map(({ text }) => text).filter(Boolean).join("\n");
}

class PageReader {
  #content: ContentReader;
  #fonts: Fonts;

  constructor(readonly document: Document) {
    this.#content = new ContentReader(document);
    this.#fonts = new Fonts(document);
  }

  /** The resources are its own and those of all that it draws. */
  read(page: Page, budget: Budget): { text: string; resources: Value[] } {
    const { document } = this;
    const reader = new TextReader(this.#fonts, budget.left(PDF_TEXT));
    const drawing = new Drawing();
    const resources = new Set<Value>([page.resources]);
    function visit(operation: Operation): void {
      reader.visit(operation);
      drawing.visit(operation);
      const { operator, operands: [image] } = operation;
      if (operator === "Do") resources.add(operation.resources);
      else if (operator === "ID" && image instanceof Dict) scanImage(document, image);
    }
    this.#content.run(contentsOf(document, page), { budget, visit });
    drawing.scan(document.inspection);
    const text = reader.text.slice(0, document.charge(PDF_TEXT, reader.text.length, budget)).trim();
    return { text, resources: [...resources] };
  }
}
