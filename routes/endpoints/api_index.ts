import { z } from "zod";
import { API_VERSION } from "../../version.ts";
import { OPENAPI_PATH, REFERENCE_PATH } from "../docs/paths.ts";
import { json } from "../http/reply.ts";
import { defineRoute, isVersioned, scopeOf } from "../route.ts";

const Index = z.object({
  object: z.literal("api"),
  name: z.string(),
  api_version: z.string(),
  documentation: z.string().describe("URL of the reference page."),
  openapi: z.string().describe("URL of the OpenAPI document."),
  endpoints: z.array(z.object({
    method: z.string(),
    path: z.string(),
    scope: z.string().nullable(),
    auth: z.boolean().describe("Whether a key is needed."),
    summary: z.string(),
  })),
}).meta({ id: "Index" });

export const getIndex = defineRoute({
  operationId: "getIndex",
  method: "GET",
  path: "/v1",
  auth: "public",
  summary: "List the endpoints",
  response: { description: "The index of the API.", schema: Index },
  example: {
    answer: {
      object: "api",
      name: "emlscope",
      api_version: API_VERSION,
      documentation: `https://emlscope.example${REFERENCE_PATH}`,
      openapi: `https://emlscope.example${OPENAPI_PATH}`,
      endpoints: [{ method: "GET", path: "/v1/me", scope: null, auth: true, summary: "Describe the current key" }],
    },
  },
  handle({ origin, routes }) {
    const index: z.infer<typeof Index> = {
      object: "api",
      name: "emlscope",
      api_version: API_VERSION,
      documentation: origin + REFERENCE_PATH,
      openapi: origin + OPENAPI_PATH,
      endpoints: routes.filter((route) => isVersioned(route) || scopeOf(route)).map((route) => ({
        method: route.method,
        path: route.path,
        scope: scopeOf(route),
        auth: route.auth !== "public",
        summary: route.summary,
      })),
    };
    return json(index);
  },
});
