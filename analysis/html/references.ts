import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import type { Allowance } from "../common/mod.ts";

/** The decoder makes two string nodes for each reference, so a long text is paid for in steps. */
const STEP_LENGTH = 16_384;

export function decodeText(written: string, tokens: Allowance): string {
  return written.includes("&") ? decodeInSteps(written, { decode: decodeHTML, tokens }) : written;
}

export function decodeAttribute(written: string, tokens: Allowance): string {
  return written.includes("&") ? decodeInSteps(written, { decode: decodeHTMLAttribute, tokens }) : written;
}

function decodeInSteps(
  written: string,
  { decode, tokens }: { decode(text: string): string; tokens: Allowance },
): string {
  let text = "";
  for (let start = 0, end; start < written.length; start = end) {
    end = written.indexOf("&", start + STEP_LENGTH);
    if (end < 0) end = written.length;
    const piece = decode(written.slice(start, end));
    text += piece;
    // A usual reference is four to seven characters longer than what it stands for.
    if (!tokens.spend((end - start - piece.length) >> 2)) break;
  }
  return text;
}
