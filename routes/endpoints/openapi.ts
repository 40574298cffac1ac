import { z } from "zod";
import { describeApi } from "../docs/openapi.ts";
import { OPENAPI_PATH } from "../docs/paths.ts";
import { encodedJson } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

let document: string | undefined;

export const getOpenApi = defineRoute({
  operationId: "getOpenApi",
  method: "GET",
  path: OPENAPI_PATH,
  auth: "public",
  summary: "Get the OpenAPI 3.1 document",
  response: { description: "The description of this API.", schema: z.looseObject({ openapi: z.string() }) },
  handle: ({ routes }) => encodedJson(document ??= JSON.stringify(describeApi(routes))),
});
