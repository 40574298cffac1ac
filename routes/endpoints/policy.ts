import { z } from "zod";
import { type PoliciesInForce, policyJsonSchema, type PolicyRecord, type StoredPolicy } from "../../policies/mod.ts";
import { POLICY_EXAMPLES } from "../docs/examples/policy.ts";
import { ApiError, explainDamagedPolicy } from "../errors/api_error.ts";
import { entityTag, preconditionOf } from "../http/entity_tag.ts";
import { booleanParameter } from "../http/parameters.ts";
import { POLICY_BODIES, PolicyDocument, readPolicyBody } from "../http/policy_body.ts";
import { json, type Reply } from "../http/reply.ts";
import { type Caller, defineRoute, type Route, shareOf } from "../route.ts";

const PATH = "/v1/policy";

const AccountPolicy = z.object({
  object: z.literal("policy"),
  applies: z.enum(["account", "server", "none"]).describe(
    "Whose policy the account's analyses get. The server's file applies to accounts with none, and is not shown.",
  ),
  policy: PolicyDocument.nullable().describe("As it was understood, with every key. Null when the account has none."),
  source: z.string().nullable().describe("The text as it was sent, comments included."),
  version: z.string().nullable().describe("The ETag without its quotes. Null when this is not stored."),
  updated_at: z.string().nullable(),
  dry_run: z.boolean().describe("True when this is what the call would have left, and nothing changed."),
}).meta({ id: "AccountPolicy" });

const ChangeQuery = z.object({
  dry_run: booleanParameter.default(false).describe("Only checks, and changes nothing."),
});

const ChangeHeaders = z.object({
  "If-Match": z.string().optional().describe(
    "The ETag last read. The call is refused if the policy has changed since.",
  ),
});

const ANSWER = { schema: AccountPolicy, headers: { ETag: "The stored policy's version, for If-Match." } };

const getPolicy = defineRoute({
  operationId: "getPolicy",
  method: "GET",
  path: PATH,
  auth: "policy:manage",
  summary: "Retrieve the account's policy",
  response: { ...ANSWER, description: "The policy, or nulls when the account has none." },
  example: POLICY_EXAMPLES.get,
  async handle({ caller }, { policies }) {
    const stored = await policies.store.read(caller.key.account, caller.policy).catch(explainDamagedPolicy);
    return present(stored, { policies });
  },
});

const putPolicy = defineRoute({
  operationId: "putPolicy",
  method: "PUT",
  path: PATH,
  auth: "policy:manage",
  summary: "Replace the account's policy",
  query: ChangeQuery,
  refusesUnknownQuery: true,
  headers: ChangeHeaders,
  bodies: POLICY_BODIES,
  response: { ...ANSWER, description: "The new policy. A faulty one is refused whole, and the old one stays." },
  errors: ["unsupported_media_type", "payload_too_large", "empty_body", "precondition_failed", "server_busy"],
  example: POLICY_EXAMPLES.put,
  async handle({ arrivedAtMs, request, query, caller }, { policies, uploads }) {
    using ticket = uploads.open(shareOf(caller), arrivedAtMs);
    const record = await readPolicyBody(request, ticket);
    if (query.dry_run) return rehearse(record, { request, caller, policies });
    const stored = await policies.store.write(caller.key.account, record, { onlyIf: preconditionOf(request) });
    if (!stored) throw new ApiError("precondition_failed");
    return present(stored, { policies });
  },
});

const deletePolicy = defineRoute({
  operationId: "deletePolicy",
  method: "DELETE",
  path: PATH,
  auth: "policy:manage",
  summary: "Remove the account's policy",
  query: ChangeQuery,
  refusesUnknownQuery: true,
  headers: ChangeHeaders,
  response: { ...ANSWER, description: "The account has no policy, whether or not it had one." },
  errors: ["precondition_failed"],
  example: POLICY_EXAMPLES.delete,
  async handle({ request, query, caller }, { policies }) {
    if (query.dry_run) return rehearse(null, { request, caller, policies });
    const isRemoved = await policies.store.remove(caller.key.account, { onlyIf: preconditionOf(request) });
    if (!isRemoved) throw new ApiError("precondition_failed");
    return present(null, { policies });
  },
});

const getPolicySchema = defineRoute({
  operationId: "getPolicySchema",
  method: "GET",
  path: `${PATH}/schema`,
  auth: "public",
  summary: "Get the JSON Schema of a policy",
  response: {
    description: "For editors to complete and check a policy.",
    schema: z.looseObject({ $schema: z.string() }),
  },
  example: POLICY_EXAMPLES.schema,
  handle: async () => json(await policyJsonSchema()),
});

export const POLICY_ROUTES: readonly Route[] = [getPolicy, putPolicy, deletePolicy, getPolicySchema];

/** The tag stays that of the stored policy, so that the real call can follow with it. */
function rehearse(
  record: PolicyRecord | null,
  { request, caller, policies }: { request: Request; caller: Caller; policies: PoliciesInForce },
): Reply {
  const version = caller.policy?.version ?? null;
  if (!preconditionOf(request)(version)) throw new ApiError("precondition_failed");
  return present(record, { policies, isDryRun: true, etag: entityTag(version) });
}

function present(
  record: PolicyRecord & Partial<StoredPolicy> | null,
  { policies, isDryRun = false, etag }: { policies: PoliciesInForce; isDryRun?: boolean; etag?: string },
): Reply {
  const body: z.infer<typeof AccountPolicy> = {
    object: "policy",
    applies: record ? "account" : policies.fallback ? "server" : "none",
    policy: record && { ...record.policy },
    source: record?.source ?? null,
    version: record?.version ?? null,
    updated_at: record?.updatedAt?.toISOString() ?? null,
    dry_run: isDryRun,
  };
  const reply = json(body);
  return { ...reply, headers: { ...reply.headers, ETag: etag ?? entityTag(body.version) } };
}
