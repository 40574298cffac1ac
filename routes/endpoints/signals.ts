import { z } from "zod";
import { listSignals, SignalDefinitionSchema } from "../../analysis/contract.ts";
import { DEFAULT_LANG } from "../../lang.ts";
import { SIGNALS_EXAMPLE } from "../docs/examples/analysis.ts";
import { langParameter } from "../http/parameters.ts";
import { json } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

const SignalList = z.object({ object: z.literal("list"), data: z.array(SignalDefinitionSchema) })
  .meta({ id: "SignalList" });

export const getSignals = defineRoute({
  operationId: "getSignals",
  method: "GET",
  path: "/v1/signals",
  auth: "public",
  summary: "List the signals that a verdict can hold",
  query: z.object({ lang: langParameter.default(DEFAULT_LANG).describe("Language of the labels and descriptions.") }),
  response: { description: "Every signal.", schema: SignalList },
  example: SIGNALS_EXAMPLE,
  async handle({ query }) {
    return json({ object: "list", data: await listSignals(query.lang) } satisfies z.infer<typeof SignalList>);
  },
});
