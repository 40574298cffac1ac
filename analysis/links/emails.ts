import { hasKnownTld, normalizeHost, type Omissions } from "../common/mod.ts";
import { percentDecode } from "./encodings.ts";
import { refangHost } from "./refang.ts";
import type { FoundLink } from "./types.ts";

/** Repeats and unknown endings included. Far above what a response lists. */
const MAX_CANDIDATES = 50_000;
const MAX_LOCAL_LENGTH = 64;

const TOO_MANY = {
  en: `Addresses past the first ${MAX_CANDIDATES} mentions`,
  fr: `Adresses au-delà des ${MAX_CANDIDATES} premières mentions`,
};

// The search starts at the at sign, so text without one costs a single scan.
const DOMAIN = /@(?<=[\w+-]@)((?:[\p{L}\p{N}-]{1,63}\.){1,8}[\p{L}\p{N}-]{2,63})/gu;
const LOCAL_CHARACTER = /[\w.+'-]/;

/** The distinct addresses written in a text, in lower case, among the first `MAX_CANDIDATES`. */
export function findEmails(text: string, omissions?: Omissions): string[] {
  const addresses = new Set<string>();
  if (!text.includes("@")) return [];
  let count = 0;
  for (const { 1: name, index } of text.matchAll(DOMAIN)) {
    if (++count > MAX_CANDIDATES) {
      omissions?.add({ what: TOO_MANY });
      break;
    }
    const domain = normalizeHost(refangHost(text, index + 1)?.host ?? name);
    if (!hasKnownTld(domain)) continue;
    let start = index;
    while (start > 0 && index - start <= MAX_LOCAL_LENGTH && LOCAL_CHARACTER.test(text[start - 1])) start--;
    // After `//` it is the user-info of a URL, and after `cid:` the id of a part.
    if (index - start > MAX_LOCAL_LENGTH || text.endsWith("//", start) || text.endsWith("cid:", start)) continue;
    addresses.add(`${text.slice(start, index).replace(/^['.]+/, "").toLowerCase()}@${domain}`);
  }
  return [...addresses];
}

/** The distinct addresses of `mailto:` links, which the inventory leaves out. */
export function findMailtoAddresses(found: Iterable<FoundLink>, omissions?: Omissions): string[] {
  const recipients: string[] = [];
  for (const { raw } of found) if (/^\s*mailto:/i.test(raw)) recipients.push(raw);
  return findEmails(percentDecode(recipients.join(" ")), omissions);
}
