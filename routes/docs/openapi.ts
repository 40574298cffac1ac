import { z } from "zod";
import { API_VERSION } from "../../version.ts";
import { ErrorSchema } from "../errors/api_error.ts";
import { type Catalogue, type ErrorCode, ERRORS } from "../errors/codes.ts";
import { RATE_HEADERS } from "../http/admission.ts";
import { errorsOf, type Example, type Route, scopeOf } from "../route.ts";
import { BASE_URL, curlExample } from "./curl.ts";
import { errorText } from "./error_texts.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;
type Convert = (schema: z.ZodType) => JsonSchema;

/** Errors that can come before a call is counted, and so without rate headers. */
const UNCOUNTED: readonly ErrorCode[] = ["api_key_in_url", "account_disabled", "internal_error"];
const RETRIED: readonly ErrorCode[] = ["rate_limited", "quota_exceeded", "server_busy"];

/** Builds the OpenAPI 3.1 document. A schema with an `id` in its metadata becomes a shared component. */
export function describeApi(routes: readonly Route[], catalogue: Catalogue): Record<string, unknown> {
  const schemas: Record<string, JsonSchema> = {};
  const convert: Convert = (schema) => {
    // Wrapped, so that a named schema at the root becomes a reference too.
    const { $defs, properties } = toJsonSchema(z.object({ root: schema }));
    Object.assign(schemas, $defs);
    return properties!.root as JsonSchema;
  };

  const paths: Record<string, Record<string, unknown>> = {};
  for (const route of routes) {
    if (!route.response) continue;
    const { status = 200, description, mediaType = "application/json", schema } = route.response;
    const scope = scopeOf(route);
    const scopes = scope ? [scope] : [];
    (paths[route.path] ??= {})[route.method.toLowerCase()] = {
      operationId: route.operationId,
      summary: route.summary,
      security: route.auth === "public" ? [] : [{ bearer: scopes }, { apiKey: scopes }],
      "x-codeSamples": [{ lang: "Shell", label: "curl", source: curlExample(route, { routes, origin: BASE_URL }) }],
      parameters: parametersOf(route),
      requestBody: route.bodies &&
        { required: !route.hasOptionalBody, content: describeContent(route.bodies, convert, route.example?.body) },
      responses: {
        [status]: {
          description,
          headers: describeHeaders(route, []),
          content: describeContent({ [mediaType]: schema }, convert, { mediaType, value: route.example?.answer }),
        },
        ...describeErrors(route, { convert, catalogue }),
      },
    };
  }

  return {
    openapi: "3.1.0",
    info: {
      title: "emlscope",
      version: API_VERSION,
      description: "Tells whether an email is dangerous and why, and serves a CVE database. " +
        `The code samples need ${BASE_URL}, the address of this server, and $KEY, an API key.`,
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: "/" }],
    paths,
    components: {
      schemas,
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer", description: "The API key. Wins when both headers are sent." },
        apiKey: { type: "apiKey", in: "header", name: "X-API-Key" },
      },
    },
  };
}

/** A route's path, query and header parameters, as OpenAPI Parameter Objects. */
export function parametersOf({ params, query, headers }: Route) {
  return ([["path", params], ["query", query], ["header", headers]] as const).flatMap(([place, object]) => {
    const { properties = {}, required = [] } = object ? toJsonSchema(object) : {} as JsonSchema;
    return Object.entries(properties as Record<string, JsonSchema>).map(([name, { description, ...schema }]) => ({
      name,
      in: place,
      required: required.includes(name),
      description,
      explode: schema.type === "array" ? false : undefined,
      schema,
    }));
  });
}

/** The input view leaves objects open, as the contract wants: a later version may add fields. */
function toJsonSchema(schema: z.ZodType): JsonSchema {
  return JSON.parse(JSON.stringify(z.toJSONSchema(schema, { io: "input" })), (key, value) => {
    if (key === "$ref") return value.replace("#/$defs/", "#/components/schemas/");
    // zod bounds every integer, which tells a reader nothing, and calls files encoded, which they are not.
    const isNoise = Math.abs(value) === Number.MAX_SAFE_INTEGER || (key === "contentEncoding" && value === "binary");
    return isNoise ? undefined : value;
  });
}

function describeContent(
  bodies: Readonly<Record<string, z.ZodType>>,
  convert: Convert,
  sample?: Example["body"],
): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(bodies).map((
      [type, schema],
    ) => [type, { schema: convert(schema), example: type === sample?.mediaType ? sample.value : undefined }]),
  );
}

function describeErrors(
  route: Route,
  { convert, catalogue }: { convert: Convert; catalogue: Catalogue },
): Record<string, unknown> {
  const content = describeContent({ "application/json": ErrorSchema }, convert);
  const byStatus = Map.groupBy(errorsOf(route), (code) => ERRORS[code].status);
  return Object.fromEntries([...byStatus].map(([status, codes]) => [status, {
    description: codes.map((code) => `- \`${code}\`: ${errorText(route, code, catalogue)}`).join("\n"),
    headers: describeHeaders(route, codes),
    content,
  }]));
}

/** The headers of the response that carries these codes, or of the success when there are none. */
function describeHeaders(route: Route, codes: readonly ErrorCode[]): Record<string, unknown> {
  const headers: Record<string, unknown> = {
    "X-Request-Id": { description: "Identifies this call.", required: true, schema: { type: "string" } },
  };
  for (const [name, description] of Object.entries(codes.length === 0 && route.response?.headers || {})) {
    headers[name] = { description, required: true, schema: { type: "string" } };
  }
  const schema = { type: "integer", minimum: 0 };
  if (route.auth !== "public" && !codes.some((code) => ERRORS[code].status === 401)) {
    const required = !codes.some((code) => UNCOUNTED.includes(code));
    for (const { name, description } of RATE_HEADERS) headers[name] = { description, required, schema };
  }
  if (codes.some((code) => RETRIED.includes(code))) {
    const required = codes.every((code) => RETRIED.includes(code));
    headers["Retry-After"] = { description: "Seconds to wait.", required, schema };
  }
  return headers;
}
