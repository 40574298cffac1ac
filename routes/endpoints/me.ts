import { z } from "zod";
import type { Usage } from "../../access/mod.ts";
import { KEY_EXAMPLES } from "../docs/examples/keys.ts";
import { json } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

const Limit = z.object({
  limit: z.int(),
  remaining: z.int(),
  reset: z.int().describe("End of the window, in Unix seconds."),
}).meta({ id: "Limit" });

const CurrentKey = z.object({
  object: z.literal("api_key"),
  prefix: z.string().length(7),
  name: z.string(),
  scopes: z.array(z.string()),
  expires_at: z.string().nullable(),
  rate_limits: z.object({ per_minute: Limit, per_day: Limit }),
}).meta({ id: "ApiKey" });
export type CurrentKey = z.infer<typeof CurrentKey>;

export const getMe = defineRoute({
  operationId: "getMe",
  method: "GET",
  path: "/v1/me",
  auth: "any_key",
  summary: "Describe the current key",
  response: { description: "The key and what is left of its limits, this call included.", schema: CurrentKey },
  example: KEY_EXAMPLES.me,
  handle({ caller: { key, usage } }) {
    const body: CurrentKey = {
      object: "api_key",
      prefix: key.prefix,
      name: key.name,
      scopes: [...key.scopes],
      expires_at: key.expiresAt?.toISOString() ?? null,
      rate_limits: { per_minute: presentLimit(usage.minute), per_day: presentLimit(usage.day) },
    };
    return json(body);
  },
});

function presentLimit({ limit, remaining, reset }: Usage["minute"]): z.infer<typeof Limit> {
  return { limit, remaining, reset };
}
