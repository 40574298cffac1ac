import { isAligned, isWithin } from "../common/mod.ts";
import type { Authentication } from "../schema.ts";
import { domainIn } from "./fields.ts";
import type { MethodResult } from "./results_header.ts";
import type { Signature } from "./signatures.ts";

/** What the message says of itself, against which results are read. */
export interface Claims {
  fromDomain: string | null;
  returnDomain: string | null;
  signatures: Signature[];
}

/** One result for each method, chosen among those that one server recorded. */
export interface Checks extends Pick<Authentication, "spf" | "dmarc"> {
  dkim: Omit<Authentication["dkim"], "signatures">;
  spfHeloOnly: boolean;
  passedDomains: string[];
  signers: string[];
  authenticated: boolean;
}

const MAX_PASSED_DOMAINS = 20;

const POLICY_PROPERTIES = ["policy.published-domain-policy", "policy.dmarc", "policy.policy", "header.p", "policy"];
const POLICY = /^(?:none|quarantine|reject)$/;

export function chooseChecks(results: MethodResult[], claims: Claims): Checks {
  const of = (method: string) => results.filter((result) => result.method === method);
  const { heloOnly, ...spf } = chooseSpf(of("spf"), claims);
  const signed = of("dkim").map((result) => readDkim(result, claims));
  const rank = ({ result, aligned }: Checks["dkim"]) =>
    (result === "pass" ? 4 : 0) + (aligned ? 2 : 0) + (result === "none" ? 0 : 1);
  const dkim = signed.toSorted((a, b) => rank(b) - rank(a))[0] ?? { result: null, domain: null, aligned: false };
  const dmarc = readDmarc(of("dmarc")[0], claims);

  // The greeting stands for the envelope only when the envelope is empty (RFC 7208 §2.4).
  const counted = heloOnly && claims.returnDomain ? signed : [spf, ...signed];
  const passes = counted.filter(({ result }) => result === "pass");
  const dmarcPassed = dmarc.result === "pass" && isAligned(dmarc.header_from, claims.fromDomain);
  return {
    spf,
    dkim,
    dmarc,
    spfHeloOnly: heloOnly,
    passedDomains: domainsThatPassed(passes),
    signers: domainsThatPassed(signed),
    // Only the receiver knows whether the domain demands strict alignment, so its failure stands.
    authenticated: dmarcPassed || (dmarc.result !== "fail" && passes.some(({ aligned }) => aligned)),
  };
}

function domainsThatPassed(checks: { result: string | null; domain: string | null }[]): string[] {
  const domains = checks.flatMap(({ result, domain }) => (result === "pass" && domain) || []);
  return [...new Set(domains)].slice(0, MAX_PASSED_DOMAINS);
}

function chooseSpf(results: MethodResult[], claims: Claims): Checks["spf"] & { heloOnly: boolean } {
  const candidates = results.map(({ result, properties, comment }) => {
    const sender = domainIn(
      properties.get("smtp.mailfrom") ?? properties.get("smtp.mail") ?? properties.get("spfdomain") ??
        properties.get("envelope-from") ?? /domain of (\S+@\S+)/.exec(comment)?.[1],
    );
    const helo = domainIn(properties.get("smtp.helo"));
    const isHeloCheck = properties.get("identity") === "helo" ||
      !(properties.has("smtp.mailfrom") || properties.has("smtp.mail") || properties.has("spfdomain"));
    const heloOnly = helo !== null && (isHeloCheck || sender === null);
    const domain = heloOnly ? helo : sender ?? claims.returnDomain;
    const aligned = domain && claims.fromDomain ? isAligned(domain, claims.fromDomain) : null;
    return { result, domain, aligned, heloOnly, isPra: properties.has("smtp.pra") };
  });
  const chosen = candidates.find(({ heloOnly, isPra }) => !heloOnly && !isPra) ?? candidates[0];
  if (!chosen) return { result: null, domain: null, aligned: null, heloOnly: false };
  return { result: chosen.result, domain: chosen.domain, aligned: chosen.aligned, heloOnly: chosen.heloOnly };
}

function readDkim({ result, properties }: MethodResult, { fromDomain, signatures }: Claims): Checks["dkim"] {
  let domain = domainIn(properties.get("header.d")) ?? domainIn(properties.get("header.i"));
  if (!domain && result !== "none") {
    // With several candidates, a forged signature could take the credit for another's pass.
    const prefix = properties.get("header.b") ?? "";
    const signers = new Set(signatures.filter(({ data }) => data.startsWith(prefix)).map(({ domain }) => domain));
    if (signers.size === 1) [domain] = signers;
  }
  return { result, domain, aligned: isAligned(domain, fromDomain) };
}

function readDmarc(recorded: MethodResult | undefined, { fromDomain }: Claims): Checks["dmarc"] {
  if (!recorded) return { result: null, policy: null, header_from: null };
  const stated = recorded.properties.get("header.from") ?? recorded.properties.get("d");
  const domain = stated === undefined ? fromDomain : domainIn(stated);
  const isSubdomain = !!fromDomain && !!domain && fromDomain !== domain && isWithin(fromDomain, domain);
  return { result: recorded.result, policy: readPolicy(recorded, isSubdomain), header_from: domain };
}

function readPolicy({ properties, comment }: MethodResult, isSubdomain: boolean): string | null {
  const candidates = [
    isSubdomain ? /\bsp=(\w+)/i.exec(comment)?.[1] : undefined,
    /(?:^|[\s,;])(?:p|policy)=(\w+)/i.exec(comment)?.[1],
    ...POLICY_PROPERTIES.map((name) => properties.get(name)),
    // Microsoft states what it did. "none" appears under any policy, so it implies nothing.
    /(reject|quarantine)$/i.exec(properties.get("action") ?? "")?.[1],
  ];
  return candidates.map((policy) => policy?.toLowerCase() ?? "").find((policy) => POLICY.test(policy)) ?? null;
}
