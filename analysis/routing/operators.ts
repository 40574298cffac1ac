import { baseDomain } from "../common/mod.ts";

export const MICROSOFT = "outlook.com";

/** Operators whose servers go by several domains. The first one names the operator. */
const FAMILIES = [
  [MICROSOFT, "office365.com", "office365.us", "microsoft.com", "hotmail.com", "exchangelabs.com", "outlook.cn"],
  ["google.com", "gmail.com", "googlemail.com"],
  ["yahoo.com", "yahoo.net", "yahoodns.net", "aol.com"],
  ["icloud.com", "me.com", "apple.com"],
  ["messagingengine.com", "fastmail.com"],
  ["protonmail.ch", "proton.me", "protonmail.com"],
  ["zohomail.com", "zohomail.eu", "zohomail.in", "zoho.com", "zoho.eu"],
  ["yandex.net", "yandex.ru"],
  ["pphosted.com", "ppops.net", "ppe-hosted.com"],
  ["mimecast.com", "mimecast.co.za", "mimecast-offshore.com"],
];

const OPERATORS = new Map(FAMILIES.flatMap((family) => family.map((domain) => [domain, family[0]] as const)));

/** The rest of amazonaws.com is let to customers. */
const AMAZON_INBOUND = /^inbound-smtp\.[a-z\d-]+\.amazonaws\.com$/;

/** One domain for all the hosts that one organisation runs. */
export function operatorOf(host: string): string {
  if (AMAZON_INBOUND.test(host)) return "amazonses.com";
  const domain = baseDomain(host);
  return OPERATORS.get(domain) ?? domain;
}
