import { decodeWords, type HeaderBlock } from "../message/mod.ts";
import { findTextLinks } from "./text_links.ts";
import type { FoundLink } from "./types.ts";

/** The URLs of `List-*` fields, `mailto:` ones included. RFC 2369 puts each in angle brackets and ignores spaces. */
export function findHeaderLinks(headers: HeaderBlock): FoundLink[] {
  const links: FoundLink[] = [];
  for (const field of headers.fields) {
    if (!field.key.startsWith("list-") || field.key === "list-id") continue;
    const decoded = decodeWords(field.value);
    const urls = decoded.includes("<")
      ? Array.from(decoded.matchAll(/<([^<>]+)>/g), (match) => match[1].replace(/\s+/g, ""))
      : findTextLinks(decoded).map(({ raw }) => raw);
    for (const raw of urls) links.push({ raw, source: "header" });
  }
  return links;
}
