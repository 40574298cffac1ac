import type { Component } from "./component.ts";

const MAX_CPE_LENGTH = 1000;
/** A field runs to the next colon that is not escaped (NISTIR 7695 §6.2). */
const FIELD = /:((?:\\.|[^\\:])*)/g;

/** Reads a CPE 2.3 string or the older URI. Null when it is neither, or names no product. */
export function readCpe(text: string): Component | null {
  const [, isUri, rest] = /^cpe:(?:2\.3:|(\/))[aho*](:.*)$/i.exec(text.trim().slice(0, MAX_CPE_LENGTH)) ?? [];
  if (rest === undefined) return null;
  const [vendor = null, product, version, update] = Array.from(rest.matchAll(FIELD), ([, field]) => {
    if (/^[*-]?$/.test(field)) return null;
    return isUri ? percentDecode(field) : field.replace(/\\(.)/g, "$1");
  });
  if (!product) return null;
  return { vendor, product, version: version && update ? `${version}-${update}` : version ?? null, form: "cpe" };
}

/** A stray percent sign stands for itself. */
export function percentDecode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
