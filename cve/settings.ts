/** Where the CVE data comes from. A null URL is a source that is switched off. */
export interface CveSettings {
  /** No outbound traffic of any kind. */
  offline: boolean;
  /** The first id year to sync. */
  sinceYear: number;
  nvdApiKey: string | null;
  urls: Record<"nvdFeeds" | "nvdApi" | "cveServices" | "cvelist" | "kev" | "kevMirror" | "epss" | "poc", string | null>;
}
