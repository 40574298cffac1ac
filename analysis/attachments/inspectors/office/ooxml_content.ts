/** The text, fields and formulas of one part of an OOXML document. */
import type { Inspection } from "../../inspection.ts";
import { reportText, TextPieces } from "../text.ts";
import { scanXml } from "../xml.ts";
import { reportClass, reportField, reportFormula } from "./marks.ts";

/** Paragraphs, shared and inline strings, and the text of comments. */
const BREAKS = new Set(["p", "si", "is", "br", "tab", "text"]);
/** Whatever could start a report below, however it is spelt. */
const WORTH_READING = /[<:](?:t|text|instrText|fldSimple|ddeLink|oleObj\w*)[\s/>]|["']str["']|HYPERLINK|&#|<!/i;

export function readContent(xml: string, inspection: Inspection): void {
  // Most large sheets are only figures, and a search is many times faster than a parse.
  if (!WORTH_READING.test(xml)) return;
  const text = new TextPieces(), code = new TextPieces();
  let [element, isTextCell] = ["", false];
  scanXml(xml, {
    open(name, attributes) {
      // The value of a formula is text when its cell says so.
      element = name === "text" || (name === "v" && isTextCell) ? "t" : name;
      if (name === "c") isTextCell = attributes.get("t") === "str";
      else if (name === "fldSimple") reportField(attributes.get("instr") ?? "", inspection);
      else if (name === "fldChar") reportField(code.take(), inspection);
      else if (name === "ddeLink") {
        inspection.finding("dde", `${attributes.get("ddeService") ?? ""}|${attributes.get("ddeTopic") ?? ""}`);
      } else if (attributes.size && /^oleObj/i.test(name)) {
        reportClass(attributes.get("ProgID") ?? attributes.get("progId") ?? "", inspection);
      }
    },
    close(name) {
      element = "";
      if (name === "f") reportFormula(code.take(), inspection);
      else if (name === "c" ? isTextCell : BREAKS.has(name)) text.add("\n");
    },
    text(piece) {
      if (element === "t") text.add(piece);
      else if (element === "instrText" || element === "f") code.add(piece);
    },
  });
  reportField(code.take(), inspection);
  reportText(text.take(), inspection);
}
