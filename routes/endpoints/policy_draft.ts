import { z } from "zod";
import { amendPolicy, EXAMPLE_POLICY } from "../../policies/mod.ts";
import { POLICY_EXAMPLES } from "../docs/examples/policy.ts";
import { parseParameters } from "../http/parameters.ts";
import { explainFaults } from "../http/policy_body.ts";
import { json } from "../http/reply.ts";
import { readSmallJson, SMALL_JSON_ERRORS } from "../http/small_json.ts";
import { defineRoute, shareOf } from "../route.ts";

/** Rewriting YAML holds the main thread. A longer policy is edited by hand. */
const MAX_SOURCE_LENGTH = 128 * 1024;
const MAX_BYTES = 1024 * 1024;

const values = z.array(z.string().max(4096)).max(100).optional();

const DraftRequest = z.object({
  source: z.string().max(MAX_SOURCE_LENGTH).optional().describe("A policy's text. Without it, a commented example."),
  allow: values,
  block: z.strictObject({ domains: values, urls: values, emails: values, ips: values, hashes: values }).optional(),
});

export const draftPolicy = defineRoute({
  operationId: "draftPolicy",
  method: "POST",
  path: "/v1/policy/draft",
  auth: "policy:manage",
  summary: "Add entries to a policy's text, without storing it",
  bodies: { "application/json": DraftRequest },
  response: {
    description: "The checked text with the entries added and its comments kept, ready for PUT /v1/policy.",
    schema: z.object({ object: z.literal("policy.draft"), source: z.string() }),
  },
  errors: [...SMALL_JSON_ERRORS, "invalid_parameter"],
  example: POLICY_EXAMPLES.draft,
  async handle({ arrivedAtMs, request, caller }, { uploads }) {
    using ticket = uploads.open(shareOf(caller), arrivedAtMs);
    const { source = EXAMPLE_POLICY, ...add } = parseParameters(
      DraftRequest,
      await readSmallJson(request, ticket, MAX_BYTES),
    );
    return json({ object: "policy.draft", source: await amendPolicy(source, add).catch(explainFaults(request)) });
  },
});
