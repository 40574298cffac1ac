/** Turns HTML into text and text into HTML, with what differs between clients left to them. */
import { Parser } from "htmlparser2";
import type { Original } from "./types.ts";

const BLOCKS = /^(?:div|tr|li|ul|ol|table|blockquote|hr|center|form|pre)$/;
const PARAGRAPHS = /^(?:p|h[1-6])$/;
const LINKABLE = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]'])|(?<![\w.+-])([\w.+-]+@[\w-]+(?:\.[\w-]+)+)/g;

export interface TextStyle {
  /** What follows the text of a link that shows something else than its target. */
  target(href: string): string;
  picture(alt: string, source: string): string;
  /** The mark on both sides of bold text. */
  bold?: string;
}

/** A client quotes the HTML that it showed, and not the sender's own text alternative. */
export function bodyAsText({ html, text }: Original, style: TextStyle): string {
  if (html === null) return text;
  const pieces: string[] = [];
  let link: { href: string; start: number } | null = null, isStyle = false, inPre = 0;
  const mark = (name: string) => {
    if (PARAGRAPHS.test(name)) pieces.push("\n\n");
    else if (BLOCKS.test(name) && !pieces.at(-1)?.endsWith("\n")) pieces.push("\n");
    else if (name === "td") pieces.push(" ");
    else if (style.bold && (name === "b" || name === "strong")) pieces.push(style.bold);
  };
  new Parser({
    onopentag(name, { href, alt = "", src = "" }) {
      mark(name);
      if (name === "style") isStyle = true;
      if (name === "pre") inPre++;
      if (name === "br") pieces.push("\n");
      if (name === "img") pieces.push(style.picture(alt, src.startsWith("data:") ? "" : src));
      if (name === "a" && href && !/^#|^javascript:/i.test(href)) link = { href: href.trim(), start: pieces.length };
    },
    ontext(data) {
      if (!isStyle) pieces.push(inPre ? data : data.replace(/[ \t\r\n]+/g, " "));
    },
    onclosetag(name) {
      if (name === "style") isStyle = false;
      if (name === "pre") inPre--;
      if (name === "a" && link) {
        if (pieces.slice(link.start).join("").trim() !== link.href) pieces.push(style.target(link.href));
        link = null;
      }
      mark(name);
    },
  }).end(html);
  return pieces.join("").replace(/ +/g, " ").replace(/ ?\n ?/g, "\n").replace(/\n{3,}/g, "\n\n").trim();
}

export function escape(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}

/** Escapes text, and makes links of its URLs and addresses. */
export function linked(text: string, attributes = ""): string {
  // `split` gives the text, the URL and the address in turn.
  return text.split(LINKABLE).map((piece = "", index) => {
    if (index % 3 === 0 || !piece) return escape(piece);
    return `<a href="${index % 3 === 2 ? "mailto:" : ""}${escape(piece)}"${attributes}>${escape(piece)}</a>`;
  }).join("");
}

export function withBreaks(html: string): string {
  return html.replaceAll("\n", "<br>\n");
}

/** Breaks at spaces only. With a `lineEnd` of a space and a newline, the result is format=flowed. */
export function wrap(text: string, width: number, lineEnd = "\n"): string {
  return text.split("\n").map((line) => {
    const rows: string[] = [];
    for (const word of line.split(" ")) {
      if (rows.length && rows.at(-1)!.length + word.length < width) rows[rows.length - 1] += ` ${word}`;
      else rows.push(word);
    }
    return rows.join(lineEnd);
  }).join("\n");
}
