import type { CveSeverity, Cvss } from "./types.ts";

/** CVSS 2.0 has no critical band. */
export function severityOf(cvss: Cvss | null): CveSeverity {
  if (!cvss || cvss.score === 0) return "unknown";
  if (cvss.score >= 9 && cvss.version !== "2.0") return "critical";
  if (cvss.score >= 7) return "high";
  return cvss.score >= 4 ? "medium" : "low";
}

/** The preferred version comes first. */
export const CVSS_VERSIONS: readonly Cvss["version"][] = ["3.1", "4.0", "3.0", "2.0"];
