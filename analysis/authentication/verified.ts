import type { Verified, VerifiedCheck } from "../schema.ts";
import type { MethodResult } from "./results_header.ts";

const DECISIVE = new Set(["pass", "fail", "softfail"]);

/** Our own results as a receiver would have written them, without those that conclude nothing. */
export function definiteResults({ spf, dkim, dmarc }: Verified): MethodResult[] {
  const results: MethodResult[] = [];
  function add(method: string, { result }: VerifiedCheck, properties: Record<string, string | null>): void {
    const known = Object.entries(properties).filter((entry): entry is [string, string] => entry[1] !== null);
    results.push({ method, result, comment: "", properties: new Map(known) });
  }
  if (isDefinite(spf)) add("spf", spf, { "smtp.mailfrom": spf.domain });
  if (isDefinite(dmarc)) add("dmarc", dmarc, { "header.from": dmarc.domain, policy: dmarc.policy });
  // The lack of a signature needs no DNS, so alone it does not show that anything was checked.
  if (isDefinite(dkim) || (dkim.result === "none" && results.length)) add("dkim", dkim, { "header.d": dkim.domain });
  return results;
}

/** `none` with a domain means that DNS holds no record. Without one, there was nothing to ask. */
function isDefinite({ result, domain }: VerifiedCheck): boolean {
  return DECISIVE.has(result) || (result === "none" && domain !== null);
}
