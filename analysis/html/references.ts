import { decodeHTML, decodeHTMLAttribute } from "entities/decode";

/** The decoder's result holds two string nodes for each reference until it is read, so a long text is taken in steps. */
const STEP_LENGTH = 16_384;

export function decodeText(written: string): string {
  return decodeInSteps(written, decodeHTML);
}

export function decodeAttribute(written: string): string {
  return decodeInSteps(written, decodeHTMLAttribute);
}

function decodeInSteps(written: string, decode: (text: string) => string): string {
  if (!written.includes("&")) return written;
  if (written.length <= STEP_LENGTH) return decode(written);
  let text = "";
  for (let start = 0, end; start < written.length; start = end) {
    end = written.indexOf("&", start + STEP_LENGTH);
    if (end < 0) end = written.length;
    // This reads the result, which makes it one flat string.
    text += decode(written.slice(start, end)).toWellFormed();
  }
  return text;
}
