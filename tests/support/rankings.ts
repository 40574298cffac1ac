/** Invented rankings, in the formats of the real ones. */
export const MAJESTIC_HEADER = "GlobalRank,TldRank,Domain,TLD,RefSubNets,RefIPs,IDN_Domain,IDN_TLD," +
  "PrevGlobalRank,PrevTldRank,PrevRefSubNets,PrevRefIPs";

export function sites(count: number, stem = "site"): string[] {
  return Array.from({ length: count }, (_, at) => `${stem}${at + 1}.example`);
}

export function tranco(domains: readonly string[]): string {
  return domains.map((domain, at) => `${at + 1},${domain}\r\n`).join("");
}

export function majestic(domains: readonly string[]): string {
  const row = (domain: string, rank: number) =>
    `${rank},${rank},${domain},example,410,520,${domain},example,${rank},${rank},409,519\n`;
  return `${MAJESTIC_HEADER}\n${domains.map((domain, at) => row(domain, at + 1)).join("")}`;
}
