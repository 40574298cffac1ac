/** Markdown in which text from a message stays text. */
import { defangText, truncate } from "../../common/mod.ts";

const MAX_QUOTE_LENGTH = 500;

/** A `span` of defanged text, cut to a length that can be read. */
export function quote(value: string | null): string {
  return span(defangText(truncate(value ?? "", MAX_QUOTE_LENGTH)));
}

/** Whole, on one line, in a code span: no renderer makes a link, an image or markup of it. */
export function span(defanged: string): string {
  // A backtick would end the span, and a pipe the table cell.
  const text = defanged.replace(/\s+/g, " ").trim().replaceAll("`", "ˋ").replaceAll("|", "¦");
  return text ? `\`${text}\`` : "—";
}

/** Cells are Markdown already. */
export function table(head: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
