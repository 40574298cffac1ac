import { z } from "zod";
import { describeApi } from "../docs/openapi.ts";
import { OPENAPI_PATH } from "../docs/paths.ts";
import { catalogueFor } from "../errors/codes.ts";
import { encodedJson } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

/** By size limit, which is all that differs between servers. */
const documents = new Map<number, string>();

export const getOpenApi = defineRoute({
  operationId: "getOpenApi",
  method: "GET",
  path: OPENAPI_PATH,
  auth: "public",
  summary: "Get the OpenAPI 3.1 document",
  response: { description: "The description of this API.", schema: z.looseObject({ openapi: z.string() }) },
  example: { answer: { openapi: "3.1.0", info: { title: "emlscope" }, paths: {} } },
  handle({ routes }, { uploads }) {
    const { fileBytes } = uploads.limits;
    if (!documents.has(fileBytes)) {
      documents.set(fileBytes, JSON.stringify(describeApi(routes, catalogueFor(fileBytes))));
    }
    return encodedJson(documents.get(fileBytes)!);
  },
});
