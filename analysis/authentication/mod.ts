import { isAligned, isPublicIp, normalizeIp, type Omissions } from "../common/mod.ts";
import type { Envelope } from "../message/mod.ts";
import type { MailRoute } from "../routing/mod.ts";
import type { Authentication, Verified } from "../schema.ts";
import { type Checks, chooseChecks, type Claims } from "./checks.ts";
import { findConflicts } from "./conflicts.ts";
import { boundedFields } from "./fields.ts";
import { listIdentities, mailboxDomain } from "./identities.ts";
import { type ProviderVerdict, readProviderReport } from "./provider.ts";
import { parseReceivedSpf } from "./received_spf.ts";
import { gatewayRecording, recordedArc, vouchingSealer } from "./relays.ts";
import { parseResultsHeader, type ResultsHeader } from "./results_header.ts";
import { readSignatures } from "./signatures.ts";
import { type Recording, selectRecording } from "./trust.ts";
import { definiteResults } from "./verified.ts";

export { domainIn } from "./fields.ts";
export type { ProviderVerdict };

/** What the trusted receiver recorded. Our own checks over DNS stand in only when it recorded nothing. */
export interface AuthenticationFacts {
  summary: Authentication;
  /** The address that the receiver saw. */
  connectingIp: string | null;
  /** Whether a trusted SPF, DKIM or DMARC result exists. */
  recorded: boolean;
  /** DMARC passed, or SPF or DKIM passed for the From domain and DMARC did not fail. */
  authenticated: boolean;
  /** The domains that passed SPF or DKIM, aligned or not. */
  passedDomains: string[];
  /** Those that passed DKIM. */
  signers: string[];
  /** Whether any signature passed. */
  dkimPassed: boolean;
  /** Whether the SPF result is about the greeting and not the envelope sender. */
  spfHeloOnly: boolean;
  /** Microsoft's composite result, with its three-digit reason. */
  compauth: { result: string; reason: string | null } | null;
  /** The receiver's validation of the ARC chain. */
  arcResult: string | null;
  /** The gateway in front of the mailbox, when the results are its own and not the mailbox provider's. */
  gateway: string | null;
  /** Who saw the From domain authenticated earlier, when the mailbox provider did not. */
  earlierPass: { via: "arc" | "gateway"; by: string } | null;
  /** The passes, such as `dmarc=pass`, that lower headers claim in the receiver's name against its own failure. */
  conflictingClaims: string[];
  /** Exchange is the receiver, and marked the message as sent from inside the organisation. */
  internal: boolean;
  /** The receiver's own filter called the message spam or phishing. */
  providerVerdict: ProviderVerdict | null;
}

export interface AuthenticationOptions {
  route: MailRoute;
  /**
   * When not empty, only these authserv-ids and their subdomains count. Any Microsoft name, such as
   * `protection.outlook.com`, stands for Microsoft's header, which has no id.
   */
  trustedReceivers: readonly string[];
  omissions: Omissions;
  verified?: Verified;
}

export function readAuthentication(
  envelope: Envelope,
  { route, trustedReceivers, omissions, verified }: AuthenticationOptions,
): AuthenticationFacts {
  const { headers } = envelope;
  const fields = boundedFields(headers, omissions);
  const claims: Claims = {
    fromDomain: mailboxDomain(envelope.from.address),
    returnDomain: mailboxDomain(envelope.returnPath),
    signatures: readSignatures(fields),
  };
  const all = fields("authentication-results").map(parseResultsHeader);
  const [spf] = fields("received-spf").slice(0, 1).map(parseReceivedSpf);
  const mailbox = selectRecording({ all, spf }, { headers, route, trustedReceivers });
  const own = chooseChecks(mailbox.results, claims);
  const provider = readProviderReport(fields, { route, operator: mailbox.operator });

  // Behind a gateway the mailbox sees the gateway's address and an altered body, so honest mail fails there.
  const gateway = own.authenticated || trustedReceivers.length
    ? null
    : gatewayRecording(route.entry?.reverseDns ?? provider.peerReverseDns, fields);
  const reported = gateway ? chooseChecks(gateway.results, claims) : own;
  // The receiver saw the connection and the untouched message, so a later check never overrides it.
  const standsIn = verified && !hasResult(reported);
  const checks = standsIn ? chooseChecks(definiteResults(verified), claims) : reported;
  const compauth = gateway ? null : readCompauth(mailbox);

  const arc = recordedArc(mailbox, fields);
  const overridden = compauth?.reason === "130" || (arc?.result === "pass" && /\boda=1\b/.test(arc.comment));
  const sealer = !checks.authenticated && (overridden || arc?.result === "pass")
    ? vouchingSealer(fields, { claims, operator: mailbox.operator, overridden })
    : null;
  const vouchingGateway = checks.authenticated ? gateway?.receiver : null;

  const receiver = standsIn && hasResult(checks) ? null : (gateway ?? mailbox).receiver;
  const summary = summarize(envelope, { receiver, checks, claims });
  if (verified) summary.verified = verified;

  return {
    summary,
    connectingIp: recordedIp(mailbox, spf) ?? provider.peerIp ?? route.entry?.ip ?? null,
    recorded: hasResult(checks),
    authenticated: checks.authenticated,
    passedDomains: checks.passedDomains,
    signers: checks.signers,
    dkimPassed: checks.dkim.result === "pass",
    spfHeloOnly: checks.spfHeloOnly,
    compauth,
    arcResult: arc?.result ?? null,
    gateway: gateway?.receiver ?? null,
    earlierPass: vouchingGateway ? { via: "gateway", by: vouchingGateway } : sealer ? { via: "arc", by: sealer } : null,
    conflictingClaims: checks.authenticated || sealer ? [] : findConflicts(all, { mailbox, own, route }),
    internal: provider.internal,
    providerVerdict: provider.verdict,
  };
}

function hasResult({ spf, dkim, dmarc }: Checks): boolean {
  return [spf, dkim, dmarc].some(({ result }) => result !== null);
}

function summarize(
  envelope: Envelope,
  { receiver, checks, claims }: { receiver: string | null; checks: Checks; claims: Claims },
): Authentication {
  const signatures = claims.signatures.map(({ domain, selector, algorithm }) => (
    { domain, selector, algorithm, aligned: isAligned(domain, claims.fromDomain) }
  ));
  return {
    receiver,
    arc: ["arc-seal", "arc-message-signature", "arc-authentication-results"].some((key) => envelope.headers.has(key)),
    spf: checks.spf,
    dkim: { ...checks.dkim, signatures },
    dmarc: checks.dmarc,
    identities: listIdentities(envelope, claims),
  };
}

function readCompauth({ results }: Recording): AuthenticationFacts["compauth"] {
  const found = results.find(({ method }) => method === "compauth");
  if (!found) return null;
  return { result: found.result, reason: /^\d{3}$/.exec(found.properties.get("reason") ?? "")?.[0] ?? null };
}

/** The address in the receiver's SPF result, or in the Received-SPF header that it wrote above its results. */
function recordedIp({ results, headers }: Recording, spf: ResultsHeader | undefined): string | null {
  const above = spf && spf.position < headers[0]?.position ? spf.results : [];
  for (const { method, properties, comment } of [...above, ...results]) {
    if (method !== "spf") continue;
    const text = properties.get("client-ip") ?? properties.get("smtp.remote-ip") ??
      /(?:^sender ip is|designates?) ([\da-f.:]+) /i.exec(comment)?.[1];
    const ip = text && normalizeIp(text);
    // A check made behind a local filter sees that filter's address.
    if (ip && isPublicIp(ip)) return ip;
  }
  return null;
}
