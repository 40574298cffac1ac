import type { FoundLink } from "../../../links/mod.ts";
import type { Inspection } from "../../inspection.ts";
import { LINK_CHARACTERS } from "./limits.ts";

/** Judging the shortest link is about this much work. */
const MIN_LINK_COST = 50;
/** V8 hashes a long string by its length alone, which would make a set of them quadratic. */
const MAX_COMPARED_LENGTH = 8192;

/** Reports each link once. Short ones go first, so that long ones hide none. */
export function reportLinks(links: FoundLink[], inspection: Inspection): void {
  const seen = new Set<string>();
  for (const link of links.toSorted((a, b) => a.raw.length - b.raw.length)) {
    const { raw } = link;
    if (raw.length <= MAX_COMPARED_LENGTH) {
      if (seen.has(raw)) continue;
      seen.add(raw);
    }
    if (inspection.budget.take(LINK_CHARACTERS, Math.max(raw.length, MIN_LINK_COST))) inspection.link(link);
  }
}
