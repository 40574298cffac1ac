/** What a sender adds to a lure must not make it look safe, nor get a bystander blocked. */
import { baseDomain, domainOf } from "../../analysis/common/mod.ts";
import type { EmlAnalysis } from "../../analysis/contract.ts";
import { hostingOf, isFreeMail, isShortener } from "../../analysis/observe/scene/hosts.ts";
import type { EstablishedDomains } from "../../analysis/policy/mod.ts";
import { ADDITIONS, withAddition } from "../../tests/support/additions.ts";
import { analyzeBytes, check, checkCount } from "./checks.ts";

const MAX_FALLEN_SHARE = 0.02;

/** The domain that blocking an indicator would harm. One mailbox, or one page on a host open to all, harms none. */
function blockedDomain({ type, value }: EmlAnalysis["indicators"][number]): string | null {
  if (type === "domain") return value;
  if (type === "email") return isFreeMail(domainOf(value)) ? null : domainOf(value);
  const url = type === "url" ? new URL(value) : null;
  return url && !isShortener(url.hostname) && !hostingOf(url, url.hostname) ? url.hostname : null;
}

export function checkInvariance(lures: Uint8Array[], established: EstablishedDomains): void {
  const high = lures.map((bytes) => ({ bytes, analysis: analyzeBytes(bytes) }))
    .filter(({ analysis }) => analysis.verdict.score >= 40);
  const all = high.map(({ analysis }) => analysis), of = high.length;
  checkCount("high lures with an indicator", {
    count: all.filter(({ indicators }) => indicators.length).length,
    of,
    atLeast: of * 0.9,
  });
  for (const [name, add] of Object.entries(ADDITIONS)) {
    const changed = high.map(({ bytes }) => analyzeBytes(withAddition(bytes, add)));
    const count = changed.filter(({ verdict }) => verdict.level !== "low").length;
    checkCount(`high lures above low with ${name}`, { count, of, atLeast: of * (1 - MAX_FALLEN_SHARE) });
    all.push(...changed);
  }
  const blocked = new Set(all.flatMap(({ indicators }) => indicators.flatMap((each) => blockedDomain(each) ?? [])));
  const harmed = [...blocked].filter((host) => established.rankOf(baseDomain(host)) !== null);
  check(
    !harmed.length,
    `established sites among the indicators, with or without an addition: ${harmed.length} ${harmed}`,
  );
}
