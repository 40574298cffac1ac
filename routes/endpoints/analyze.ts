import { EmlAnalysisSchema, explainRefusal } from "../../analysis/contract.ts";
import { addCveData } from "../../cve/mod.ts";
import { ANALYSIS_EXAMPLE } from "../docs/examples/analysis.ts";
import { ApiError, explainDamagedPolicy, serverBusy } from "../errors/api_error.ts";
import { requireScope } from "../http/admission.ts";
import { explainFaults } from "../http/policy_body.ts";
import { encodedJson } from "../http/reply.ts";
import { defineRoute, shareOf } from "../route.ts";
import { UploadQuery } from "../upload/fields.ts";
import { readUpload, UPLOAD_BODIES } from "../upload/read_upload.ts";

export const analyzeEml = defineRoute({
  operationId: "analyzeEml",
  method: "POST",
  path: "/v1/eml/analyze",
  auth: "eml:analyze",
  summary: "Analyse one email",
  query: UploadQuery,
  bodies: UPLOAD_BODIES,
  response: { description: "The verdict and the facts behind it.", schema: EmlAnalysisSchema },
  errors: [
    "unsupported_media_type",
    "payload_too_large",
    "empty_body",
    "invalid_json",
    "invalid_base64",
    "invalid_eml",
    "server_busy",
  ],
  example: ANALYSIS_EXAMPLE,
  async handle(
    { arrivedAtMs, id, request, query, caller },
    { pool, uploads, cves, lists, metrics, policies, organisation, verifyByDefault, failures, now },
  ) {
    using ticket = uploads.open(shareOf(caller), arrivedAtMs);
    const { bytes, fields, ownName, isText } = await readUpload(request, ticket);
    await lists?.catchUp();
    const tried = fields?.policy ?? null;
    if (tried !== null) requireScope({ auth: "policy:manage" }, caller.key);
    const policy = tried === null
      ? await policies.of(caller.key.account, caller.policy).catch(explainDamagedPolicy)
      : await policies.trying(tried).catch(explainFaults(request));
    const outcome = await pool.analyze(bytes, {
      id,
      createdAt: now().toISOString(),
      filename: fields?.filename || query.filename || ownName || null,
      isText,
      lang: fields?.lang ?? query.lang,
      include: fields?.include ?? query.include ?? [],
      verify: fields?.verify ?? query.verify ?? verifyByDefault,
      organisation,
      policy,
    }, shareOf(caller));

    switch (outcome.kind) {
      case "analysed":
        metrics.recordVerdict(outcome.verdict);
        return encodedJson(outcome.namesCves ? await addCveData(outcome.json, cves.store) : outcome.json);
      case "refused": {
        const { refusal } = outcome;
        const details = refusal.kind === "limit" ? { limit: refusal.limit } : undefined;
        throw new ApiError("invalid_eml", { message: explainRefusal(refusal), details });
      }
      case "busy":
        throw serverBusy();
      case "failed":
        failures.callFailed(id, outcome.reason);
        throw new ApiError("internal_error");
    }
  },
});
