import type { Precondition } from "../../policies/mod.ts";

/** Having nothing stored has a tag too, so that two first writes cannot overwrite each other. */
const NOTHING = "none";

export function entityTag(version: string | null): string {
  return `"${version ?? NOTHING}"`;
}

/** Reads If-Match (RFC 9110 §13.1.1). A weak tag counts, because whatever compresses an answer weakens its tag. */
export function preconditionOf(request: Request): Precondition {
  const header = request.headers.get("if-match");
  if (header === null) return () => true;
  if (header === "*") return (version) => version !== null;
  const versions = header.split(",").map((tag) => tag.trim().replace(/^(?:W\/)?"(.*)"$/, "$1"));
  return (version) => versions.includes(version ?? NOTHING);
}
