import { baseDomain } from "../common/domains.ts";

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
  ["amazonses.com", "amazonaws.com"],
  ["pphosted.com", "ppops.net", "ppe-hosted.com"],
  ["mimecast.com", "mimecast.co.za", "mimecast-offshore.com"],
];

const OPERATORS = new Map(FAMILIES.flatMap((family) => family.map((domain) => [domain, family[0]] as const)));

/** One domain for all the hosts that one organisation runs. */
export function operatorOf(host: string): string {
  const domain = baseDomain(host);
  return OPERATORS.get(domain) ?? domain;
}
