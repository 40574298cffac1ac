/** What the recipient's provider says of the message, outside Authentication-Results. */
import { normalizeIp } from "../common/mod.ts";
import { type MailRoute, MICROSOFT } from "../routing/mod.ts";
import { domainIn, type FieldReader, parseTags } from "./fields.ts";

export interface ProviderVerdict {
  /** `phishing` covers malware and impersonation. */
  kind: "phishing" | "spam";
  /** The header and the value that say so. */
  evidence: string;
}

export interface ProviderReport {
  verdict: ProviderVerdict | null;
  /** Exchange marked the message as sent from inside the organisation. */
  internal: boolean;
  peerIp: string | null;
  peerReverseDns: string | null;
}

const PHISHING_CATEGORY = /^(?:PHSH|HPHSH|HPHISH|MALW|AMP|UIMP|DIMP|GIMP|BIMP|INTOS|SAP|FTBP)$/;
const IMPERSONATION_TIP = /^9\.(?:19|20)$/;
const SPAM_LEVEL = /^[5-9]$/;
const EXCHANGE_PROTOCOL = /^(?:Microsoft SMTP Server|mapi)/i;

/** `operator` wrote the trusted results. */
export function readProviderReport(
  fields: FieldReader,
  { route, operator }: { route: MailRoute; operator: string | null },
): ProviderReport {
  // Exchange strips these headers on arrival. Any other receiver passes on the sender's.
  const isCloud = route.operators.has(MICROSOFT) || operator === MICROSOFT;
  const isExchange = isCloud || route.receiving.some(({ protocol }) => EXCHANGE_PROTOCOL.test(protocol ?? ""));
  const organization = (name: string) => isExchange ? fields(`x-ms-exchange-organization-${name}`)[0]?.value ?? "" : "";
  const report = parseTags(isCloud ? fields("x-forefront-antispam-report")[0]?.value ?? "" : "", ":");
  if (report.get("dir") === "OUT") report.clear();

  const ip = normalizeIp(report.get("cip") ?? "");
  return {
    verdict: microsoftVerdict(report, organization("scl")) ?? filterVerdict(fields, route),
    internal: organization("authas").toLowerCase() === "internal",
    // Microsoft's placeholder for mail that came through no connection.
    peerIp: ip === "255.255.255.255" ? null : ip,
    peerReverseDns: domainIn(report.get("ptr")?.split(",")[0]),
  };
}

function microsoftVerdict(report: Map<string, string>, level: string): ProviderVerdict | null {
  if (!report.size && !level) return null;
  const stated = (kind: ProviderVerdict["kind"], [name, pattern]: [string, RegExp]) => {
    const value = report.get(name.toLowerCase()) ?? "";
    return pattern.test(value) ? { kind, evidence: `X-Forefront-Antispam-Report: ${name}:${value}` } : null;
  };
  const phishing = stated("phishing", ["CAT", PHISHING_CATEGORY]) ?? stated("phishing", ["SFTY", IMPERSONATION_TIP]);
  // Bulk mail gets a spam level by the recipient's taste alone.
  if (phishing || report.get("cat") === "BULK") return phishing;
  return stated("spam", ["SFV", /^SPM$/]) ?? stated("spam", ["SCL", SPAM_LEVEL]) ??
    (SPAM_LEVEL.test(level) ? { kind: "spam", evidence: `X-MS-Exchange-Organization-SCL: ${level}` } : null);
}

function filterVerdict(fields: FieldReader, { senderSide }: MailRoute): ProviderVerdict | null {
  const flag = ["x-spam-flag", "x-spam-status", "x-spam"].map((key) => fields(key)[0])
    .find((field) => field && field.position < senderSide && /^yes\b/i.test(field.value));
  return flag ? { kind: "spam", evidence: `${flag.name}: ${flag.value.slice(0, 3)}` } : null;
}
