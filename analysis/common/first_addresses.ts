import type { Localized } from "../../lang.ts";
import type { Omissions } from "./omissions.ts";

/** Addresses taken from the body, or from reports; those of the headers have their own limit. */
const MAX_ADDRESSES = 200;

export function firstAddresses(
  values: Iterable<string>,
  { what, omissions }: { what: Localized; omissions: Omissions },
): string[] {
  const kept = new Set<string>();
  for (const value of values) {
    if (kept.add(value).size <= MAX_ADDRESSES) continue;
    omissions.add({
      what: {
        en: `${what.en} past the first ${MAX_ADDRESSES}`,
        fr: `${what.fr} au-delà des ${MAX_ADDRESSES} premières`,
      },
    });
    break;
  }
  return [...kept].slice(0, MAX_ADDRESSES);
}
