/** The invented records from which commit 71235a9 wrote `fixtures/database/format-1-cves.sqlite3`. Never change them. */

export const WRITTEN_AT = new Date("2026-12-01T12:00:00Z");
export const FEED_SIZE = 600;
export const [OLD_YEAR_ID, PROGRAM_ID, VANISHED_ID] = ["CVE-2019-990001", "CVE-2026-990001", "CVE-2026-990002"];

export function feedId(index: number): string {
  return `CVE-2026-${10_000 + index}`;
}

export function widgetItem(id: string, fixedIn: string) {
  const criteria = "cpe:2.3:a:example:widget:*:*:*:*:*:*:*:*";
  return {
    cve: {
      id,
      published: "2026-01-01T00:00:00.000",
      lastModified: "2026-11-30T00:00:00.000",
      descriptions: [{ lang: "en", value: "A flaw in a widget." }],
      configurations: [{ nodes: [{ cpeMatch: [{ vulnerable: true, criteria, versionEndExcluding: fixedIn }] }] }],
    },
  };
}

export const FEED = Array.from({ length: FEED_SIZE }, (_, index) => widgetItem(feedId(index), `1.${index}`));

export function programItem(cveId: string, product: string) {
  return {
    cveMetadata: { cveId, state: "PUBLISHED", dateUpdated: "2026-11-29T00:00:00Z" },
    containers: {
      cna: {
        descriptions: [{ lang: "en", value: `A flaw in ${product}.` }],
        affected: [{ vendor: "Example", product, versions: [{ version: "< 3.0", status: "affected" }] }],
      },
    },
  };
}
