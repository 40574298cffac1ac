import { domainIn } from "../authentication/mod.ts";
import { isAligned } from "../common/mod.ts";
import type { VerifiedCheck } from "../schema.ts";
import { unfinished } from "./check.ts";
import { KnownAnswers } from "./known_answers.ts";
import { checkDmarc, checkSpf } from "./policies.ts";
import { checkSignatures } from "./signatures.ts";
import type { Subject } from "./subject.ts";
import type { Progress, Round } from "./types.ts";

/**
 * Runs the checks on the answers known so far, and returns either the results or the questions still open. It never
 * waits for the network, so a slow name server holds no worker.
 */
export async function runRound({ answers, settled }: Progress, readSubject: () => Subject): Promise<Round> {
  const dns = new KnownAnswers(answers);
  let { origin, signatures } = settled ?? {};
  if (!origin || !signatures) {
    const subject = readSubject();
    origin = subject.origin;
    signatures = await checkSignatures(subject, dns);
    if (!dns.open.size) settled = { origin, signatures };
  }
  const { dkim, arc } = signatures;
  const spf = await checkSpf(origin, dns).catch(unfinished);
  const dmarc = await checkDmarc(origin, { spf, dkim, dns }).catch((error) => ({ ...unfinished(error), policy: null }));
  if (dns.open.size) return { questions: [...dns.open.values()], progress: { answers, settled } };
  return { verified: { spf, dkim: chooseSignature(dkim, domainIn(origin.authors[0])), dmarc, arc } };
}

/** An aligned pass, then any pass, then an aligned failure. */
function chooseSignature(checks: VerifiedCheck[], fromDomain: string | null): VerifiedCheck {
  const rank = ({ result, domain }: VerifiedCheck) =>
    (result === "pass" ? 2 : 0) + Number(isAligned(domain, fromDomain));
  return checks.toSorted((a, b) => rank(b) - rank(a))[0];
}
