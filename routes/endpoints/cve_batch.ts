import { z } from "zod";
import { type CveBatch, CveBatchSchema, parseCveId, presentCveSummary } from "../../cve/mod.ts";
import { DEFAULT_LANG } from "../../lang.ts";
import { CVE_EXAMPLES } from "../docs/examples/cves.ts";
import { langParameter, parseParameters } from "../http/parameters.ts";
import { json } from "../http/reply.ts";
import { readSmallJson, SMALL_JSON_ERRORS } from "../http/small_json.ts";
import { defineRoute, shareOf } from "../route.ts";

const MAX_IDS = 500;
const MAX_ID_LENGTH = 100;
const MAX_BYTES = 64 * 1024;

const BatchRequest = z.object({ ids: z.array(z.string().max(MAX_ID_LENGTH)).max(MAX_IDS) });

export const batchCves = defineRoute({
  operationId: "batchCves",
  method: "POST",
  path: "/v1/cve/batch",
  auth: "cve:read",
  summary: "Look up many CVEs",
  query: z.object({ lang: langParameter.default(DEFAULT_LANG).describe("Language of the labels.") }),
  bodies: { "application/json": BatchRequest },
  response: { description: "The stored records. No public source is asked.", schema: CveBatchSchema },
  errors: SMALL_JSON_ERRORS,
  example: CVE_EXAMPLES.batch,
  async handle({ arrivedAtMs, request, query: { lang }, caller }, { cves: { store }, uploads }) {
    using ticket = uploads.open(shareOf(caller), arrivedAtMs);
    const { ids } = parseParameters(BatchRequest, await readSmallJson(request, ticket, MAX_BYTES));
    const asked = [...new Set(ids.map((text) => parseCveId(text.trim()) ?? text))];
    const found = await store.summaries(asked.filter(parseCveId)), stored = new Set(found.map(({ id }) => id));
    const batch: CveBatch = {
      object: "cve.batch",
      data: found.map((facts) => presentCveSummary(facts, lang)),
      not_found: asked.filter((id) => !stored.has(id)),
    };
    return json(batch);
  },
});
