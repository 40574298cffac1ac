/** Markdown in which text from a message stays text. */
import { defangText, truncate } from "../../common/mod.ts";

const MAX_QUOTE_LENGTH = 500;

/** Defanged, on one line, in a code span: no renderer makes a link, an image or markup of it. */
export function quote(value: string | null): string {
  // A backtick would end the span, and a pipe the table cell.
  const text = defangText(truncate(value ?? "", MAX_QUOTE_LENGTH)).replace(/\s+/g, " ").trim()
    .replaceAll("`", "ˋ").replaceAll("|", "¦");
  return text ? `\`${text}\`` : "—";
}

/** Cells are Markdown already. */
export function table(head: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
