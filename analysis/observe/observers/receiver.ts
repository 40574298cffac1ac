/** What the receiver recorded. */
import { HOUR_MS } from "../../../time.ts";
import { baseDomain } from "../../common/mod.ts";
import { byReceiver, bySender } from "../observation.ts";
import type { Scene } from "../scene/scene.ts";
import { proofOfColleague } from "../scene/recipient.ts";

function dmarcFailure({ auth, delivery, fromDomain }: Scene): string | null {
  const { dmarc } = auth.summary;
  if (!delivery.isUnproven || auth.compauth?.reason === "130") return null;
  if (dmarc.result === "fail") {
    return `dmarc=fail header.from=${dmarc.header_from ?? fromDomain}${dmarc.policy ? ` p=${dmarc.policy}` : ""}`;
  }
  return auth.compauth?.result === "fail" ? `compauth=fail reason=${auth.compauth.reason ?? "?"}` : null;
}

/** A pass among them is for another domain, which is named. */
function resultsOf({ auth: { summary: { spf, dkim, dmarc } }, fromDomain }: Scene): string {
  const results = Object.entries({ spf, dkim, dmarc: { ...dmarc, domain: dmarc.header_from } })
    .filter(([, { result }]) => result)
    .map(([name, { result, domain }]) => `${name}=${result}${result === "pass" ? ` (${domain ?? "?"})` : ""}`);
  return `${fromDomain ?? "?"}: ${results.join(" ")}`;
}

function spfResult({ auth, delivery }: Scene, wanted: string): string | false {
  const { result, domain } = auth.summary.spf;
  const isAboutSender = delivery.isUnproven && !auth.spfHeloOnly && !auth.gateway;
  return isAboutSender && result === wanted && `spf=${result} smtp.mailfrom=${domain ?? "?"}`;
}

function isOwnDomain({ recipient, sender, auth }: Scene): boolean {
  return recipient.domains.includes(baseDomain(sender.domain)) || /^(?:010|601)$/.test(auth.compauth?.reason ?? "");
}

function order(later: Date, earlier: Date): string {
  return `${later.toISOString()} > ${earlier.toISOString()}`;
}

/** A step of whole half hours is a wrong time zone. */
function isZoneSlip(ms: number): boolean {
  return ms < 15 * HOUR_MS && Math.abs(ms - Math.round(ms / HOUR_MS * 2) * HOUR_MS / 2) < 120_000;
}

export const RECEIVER = {
  /** A check failed for the From domain, or a large brand's domain passed none. */
  sender_forged: byReceiver((scene) => [scene.sender.isForged && resultsOf(scene)]),
  sender_forges_brand: byReceiver((scene) => [scene.sender.isForged && scene.sender.brands[0]?.name]),
  own_domain_forged: byReceiver((scene) => [scene.sender.isForged && isOwnDomain(scene) && resultsOf(scene)]),
  /** From is at the organisation's domain, the message came from a public address, and nothing shows a colleague. */
  own_domain_unproven: byReceiver((scene) => {
    const { route: { routing: { hops } }, auth, recipient, sender } = scene;
    const ip = hops.findLast((hop) => hop.ip_public)?.ip;
    const isUnproven = !auth.authenticated && !auth.earlierPass && !proofOfColleague(scene, recipient);
    return [
      ip && isUnproven && recipient.organisation.includes(baseDomain(sender.domain)) && `${sender.domain} ← ${ip}`,
    ];
  }),
  dmarc_failed: byReceiver((scene) => [dmarcFailure(scene)]),
  dmarc_failed_enforced: byReceiver((scene) => {
    const { summary: { dmarc }, compauth } = scene.auth;
    return [
      (/^(?:quarantine|reject)$/.test(dmarc.policy ?? "") || /^0[01]0$/.test(compauth?.reason ?? "")) &&
      dmarcFailure(scene),
    ];
  }),
  spf_failed: byReceiver((scene) => [spfResult(scene, "fail")]),
  spf_failed_softly: byReceiver((scene) => [spfResult(scene, "softfail")]),
  dkim_failed: byReceiver(({ delivery, auth: { dkimPassed, gateway, summary: { dkim } } }) => [
    delivery.isUnproven && dkim.result === "fail" && !dkimPassed && !gateway &&
    `dkim=fail header.d=${dkim.domain ?? "?"}`,
  ]),
  /** The receiver ran its checks, and none passed for the From domain. A bounce has no domain to check. */
  sender_unproven: byReceiver((scene) => {
    const evidence = scene.delivery.isUnproven && !scene.delivery.isReport && resultsOf(scene);
    return [evidence && !evidence.includes("=temperror") && evidence];
  }),
  dmarc_fails_today: byReceiver(({ auth: { authenticated, summary: { verified } } }) => [
    authenticated && verified?.dmarc.result === "fail" && `dmarc=fail: ${verified.dmarc.reason}`,
  ]),
  results_counterfeit: byReceiver(({ auth }) => auth.conflictingClaims),
  results_absent: byReceiver(({ auth }) => [
    !auth.recorded &&
    { en: "No trusted Authentication-Results header", fr: "Aucun en-tête Authentication-Results de confiance" },
  ]),
  provider_says_phishing: byReceiver((
    { auth: { providerVerdict: said } },
  ) => [said?.kind === "phishing" && said.evidence]),
  provider_says_spam: byReceiver(({ auth: { providerVerdict: said } }) => [said?.kind === "spam" && said.evidence]),
  dates_disordered: bySender(({ message: { date }, route: { receivedAt, receiving } }) => {
    const stamps = receiving.flatMap((line) => line.date ?? []);
    return [
      date && receivedAt && +date - +receivedAt > 24 * HOUR_MS && `Date ${order(date, receivedAt)}`,
      ...stamps.slice(1).map((older, at) => {
        const backMs = +older - +stamps[at];
        return backMs > HOUR_MS && !isZoneSlip(backMs) && `Received ${order(older, stamps[at])}`;
      }),
    ];
  }),
};
