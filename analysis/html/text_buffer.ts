const LOOSE_SPACE = /[ \t\n\f\r\u00a0]{2,}|[\t\n\f\r\u00a0]/g;
/** A replacement holds all its matches at once, so a long text is taken in steps. */
const STEP_LENGTH = 16_384;

export function isBlank(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code !== 0x20 && code !== 0x0a && code !== 0x09 && code !== 0x0d && code !== 0x0c && code !== 0xa0) {
      return false;
    }
  }
  return true;
}

/** Lays text out as a browser does: runs of white space collapse, and a line break swallows them. */
export class TextBuffer {
  text = "";
  /** The last character written, or "" after a space or a break. */
  last = "";
  #gap = "";

  add(piece: string): void {
    for (let start = 0; start < piece.length; start += STEP_LENGTH) {
      this.#addStep(piece.slice(start, start + STEP_LENGTH));
    }
  }

  #addStep(piece: string): void {
    if (isBlank(piece)) return this.separate(" ");
    const words = piece.replace(LOOSE_SPACE, " ");
    const start = words.startsWith(" ") ? 1 : 0;
    const end = words.endsWith(" ") ? words.length - 1 : words.length;
    if (start) this.separate(" ");
    this.text += (this.text ? this.#gap : "") + words.slice(start, end);
    this.#gap = "";
    this.last = words[end - 1];
    if (end < words.length) this.separate(" ");
  }

  separate(gap: " " | "\n"): void {
    if (this.#gap !== "\n") this.#gap = gap;
    this.last = "";
  }
}
