import { splitCpe } from "../record/cpe_fields.ts";
import type { Component } from "./component.ts";

const MAX_CPE_LENGTH = 1000;

/** Reads a CPE 2.3 string or the older URI. Null when it is neither, or names no product. */
export function readCpe(text: string): Component | null {
  const [, vendor, product, version, update] = splitCpe(text.trim().slice(0, MAX_CPE_LENGTH), percentDecode)?.values ??
    [];
  if (!product) return null;
  return {
    vendor: vendor || null,
    product,
    version: version && update ? `${version}-${update}` : version || null,
    form: "cpe",
  };
}

/** A stray percent sign stands for itself. */
export function percentDecode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
