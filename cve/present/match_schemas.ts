import { z } from "zod";
import { CveSummarySchema } from "./schemas.ts";

export const CveMatchSchema = z.object({
  object: z.literal("cve.match"),
  complete: z.boolean().describe("False while records lack their ranges, or the first load is not over."),
  results: z.array(z.object({
    component: z.unknown().describe("As given, less the components that it holds, which follow it."),
    status: z.enum(["affected", "none_known", "unknown_product"]).describe("An unknown product is not a clean one."),
    reason: z.string().nullable().describe("Why the component could not be read."),
    products: z.array(z.string()).describe("The vendor:product names that it was taken for, or else the nearest."),
    total: z.int().describe("The number of its CVEs, listed or not."),
    highest_severity: CveSummarySchema.shape.severity.nullable().describe("Among all of them."),
    cves: z.array(
      CveSummarySchema.pick({ id: true, severity: true, cvss: true, kev: true, epss: true }).extend({
        fixed_in: z.string().nullable(),
        certainty: z.enum(["confirmed", "possible"])
          .describe("Possible: no usable version, a condition on the platform, or a guessed name."),
      }),
    ).describe("Exploited first, then by EPSS. Up to 1,000."),
  })).describe("In the order given."),
}).meta({ id: "CveMatch" });

export const CveBatchSchema = z.object({
  object: z.literal("cve.batch"),
  data: z.array(CveSummarySchema).describe("In the order asked, each once."),
  not_found: z.array(z.string()).describe("Those that are not stored, or are no CVE id."),
}).meta({ id: "CveBatch" });

export type CveMatch = z.infer<typeof CveMatchSchema>;
export type CveBatch = z.infer<typeof CveBatchSchema>;
