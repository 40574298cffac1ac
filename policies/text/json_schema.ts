import { z } from "zod";
import { listSignals } from "../../analysis/contract.ts";
import { MAX_POINTS } from "./limits.ts";
import { policySchema } from "./schema.ts";
import { LISTS } from "./shapes.ts";

/** The shape alone: what an entry or a condition means is left to the reader. */
export async function buildJsonSchema(): Promise<Record<string, unknown>> {
  const { properties, ...schema } = z.toJSONSchema(policySchema(new Map(), () => null), {
    io: "input",
    override({ zodSchema, jsonSchema }) {
      if (!LISTS.has(zodSchema)) return;
      const { type, items, maxItems } = jsonSchema;
      for (const key of ["type", "items", "maxItems"]) delete jsonSchema[key];
      jsonSchema.anyOf = [{ type, items, maxItems }, items as z.core.JSONSchema.BaseSchema];
    },
  });
  const signals = {
    description: (properties!.signals as z.core.JSONSchema.BaseSchema).description,
    type: ["object", "null"],
    properties: Object.fromEntries((await listSignals("en")).map((
      { id, label },
    ) => [id, { description: label, type: "integer", minimum: 0, maximum: MAX_POINTS }])),
    additionalProperties: false,
  };
  return { ...schema, title: "emlscope policy", type: ["object", "null"], properties: { ...properties, signals } };
}
