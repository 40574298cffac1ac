import { z } from "zod";
import { CveSchema, parseCveId, presentCve } from "../../cve/mod.ts";
import { DEFAULT_LANG } from "../../lang.ts";
import { CVE_EXAMPLES } from "../docs/examples/cves.ts";
import { ApiError } from "../errors/api_error.ts";
import { langParameter } from "../http/parameters.ts";
import { json } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

export const getCve = defineRoute({
  operationId: "getCve",
  method: "GET",
  path: "/v1/cve/{id}",
  auth: "cve:read",
  summary: "Look up one CVE",
  params: z.object({ id: z.string().describe("Such as CVE-2021-44228, in any case.") }),
  query: z.object({ lang: langParameter.default(DEFAULT_LANG).describe("Language of the labels.") }),
  response: { description: "The record, fetched from the public sources if need be.", schema: CveSchema },
  errors: ["cve_not_found", "cve_sources_unavailable"],
  example: CVE_EXAMPLES.get,
  async handle({ params, query: { lang } }, { cves }) {
    const id = parseCveId(params.id.trim());
    if (!id) {
      throw new ApiError("invalid_parameter", {
        param: "id",
        message: {
          en: "A CVE identifier has the form CVE-2021-44228.",
          fr: "Un identifiant de CVE a la forme CVE-2021-44228.",
        },
      });
    }
    const result = await cves.lookup(id);
    if (result.kind === "found") return json(presentCve(result.facts, { source: result.source, lang }));
    throw new ApiError(result.kind === "not_found" ? "cve_not_found" : "cve_sources_unavailable");
  },
});
