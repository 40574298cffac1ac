/** The checks against what a domain publishes: SPF and DMARC. */
import { dmarc } from "mailauth/lib/dmarc/index.js";
import { spf } from "mailauth/lib/spf/index.js";
import { domainIn } from "../authentication/mod.ts";
import { isAligned, isPublicIp } from "../common/mod.ts";
import type { Verified, VerifiedCheck } from "../schema.ts";
import { check } from "./check.ts";
import type { KnownAnswers } from "./known_answers.ts";
import type { Origin } from "./types.ts";

/** Left unset, mailauth asks the system for its name, which the sandbox forbids. */
const CHECKER = "emlscope";

export async function checkSpf({ ip, helo, sender }: Origin, dns: KnownAnswers): Promise<VerifiedCheck> {
  if (!ip || !isPublicIp(ip)) return check("none", { reason: "the file does not show a public connecting address" });
  if (sender === null) return check("none", { reason: "the file has no Return-Path" });
  if (!sender && !helo) return check("none", { reason: "the file shows neither an envelope sender nor a HELO name" });
  const options = { ip, sender, helo: helo ?? "unknown", mta: CHECKER, resolver: dns.resolve, strict: true };
  const { status, domain } = await spf(options);
  return check(status.result, { reason: (status.comment ?? "").replace(`${CHECKER}: `, ""), domain });
}

export async function checkDmarc(
  { authors, sender, isAsSigned }: Origin,
  { spf, dkim, dns }: { spf: VerifiedCheck; dkim: VerifiedCheck[]; dns: KnownAnswers },
): Promise<Verified["dmarc"]> {
  const passed = (checks: VerifiedCheck[]) =>
    checks.flatMap(({ result, domain }) => result === "pass" && domain ? [domain] : []);
  const outcome = await dmarc({
    headerFrom: authors,
    spfDomains: passed([spf]),
    dkimDomains: passed(dkim).map((domain) => ({ domain })),
    resolver: dns.resolve,
  });
  if (!outcome) return { ...check("permerror", { reason: "From does not name exactly one domain" }), policy: null };

  const domain = domainIn(authors[0]);
  const conclude = (result: string, reason: string) => (
    { ...check(result, { reason, domain }), policy: outcome.policy ?? null }
  );
  const { result } = outcome.status;
  if (result === "none") return conclude(result, "the domain publishes no DMARC policy");
  if (result === "pass") return conclude(result, `${outcome.alignment.dkim.result ? "DKIM" : "SPF"} passed, aligned`);
  if (result !== "fail") return conclude("temperror", `DNS failure: ${outcome.error}`);

  // A failure stands only when no check that was left undone could have passed.
  const couldAlign = (other: string | null) => other === null || isAligned(other, domain);
  const undone = [spf, ...dkim].find((other) => other.result === "temperror" && couldAlign(other.domain));
  if (undone) return conclude("temperror", undone.reason);
  if (!isAsSigned) return conclude("neutral", `SPF gave no aligned pass, and DKIM was ${dkim[0].reason}`);
  if (spf.domain === null && couldAlign(domainIn(sender))) {
    return conclude("neutral", `no aligned signature passed, and SPF was not checked: ${spf.reason}`);
  }
  return conclude(result, "neither SPF nor DKIM passed for a domain aligned with From");
}
