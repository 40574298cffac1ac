import type { z } from "zod";
import type { Access, ApiKey, PolicyRef, Scope, Usage, Waiver } from "../access/mod.ts";
import type { Organisation } from "../analysis/contract.ts";
import type { Cves } from "../cve/mod.ts";
import type { ListReplica } from "../lists/mod.ts";
import type { CallLines, FailureLog } from "../logging/mod.ts";
import type { PoliciesInForce } from "../policies/mod.ts";
import type { DatabaseProbe } from "../storage/mod.ts";
import type { AnalysisPool } from "../workers/mod.ts";
import type { ErrorCode } from "./errors/codes.ts";
import type { Answers } from "./http/answers.ts";
import type { Reply } from "./http/reply.ts";
import type { Metrics } from "./metrics/metrics.ts";
import type { Uploads } from "./upload/uploads.ts";

/** The outside world, as handlers see it. */
export interface Services {
  access: Access;
  pool: Pick<AnalysisPool, "analyze" | "healthy" | "stats">;
  probe: Pick<DatabaseProbe, "check">;
  failures: FailureLog;
  callLines?: Pick<CallLines, "record">;
  uploads: Uploads;
  answers: Answers;
  metrics: Metrics;
  cves: Pick<Cves, "store" | "lookup" | "sync">;
  /** Keeps the lists of the pool current. */
  lists?: Pick<ListReplica, "catchUp">;
  policies: PoliciesInForce;
  organisation?: Organisation;
  /** Whether an analysis checks over DNS when the request does not say. */
  verifyByDefault?: boolean;
  now: () => Date;
}

/** Who may call: anyone, any valid key, or a key with this scope. */
export type Auth = "public" | "any_key" | Scope;

export interface Caller {
  key: ApiKey;
  usage: Usage;
  /** The account's, as the call was admitted. */
  policy?: PolicyRef;
  /** The secret has been replaced, and works only until its overlap ends. */
  hasOldSecret?: true;
}

/** A request that has passed every check but those on its body. */
export interface Call<A extends Auth = Auth, Query = unknown, Params = unknown> {
  id: string;
  /** On the `performance.now()` scale. */
  arrivedAtMs: number;
  request: Request;
  /** The scheme and host that the client used. It comes from the Host header, so it is untrusted text. */
  origin: string;
  caller: A extends "public" ? null : Caller;
  query: Query;
  params: Params;
  routes: readonly Route[];
}

/** A call that works as it is written, and harms nothing in use. */
export interface Example {
  params?: Readonly<Record<string, string>>;
  /** In place of `params`: the operation whose own example runs first, and whose answer holds the path's parameter. */
  paramsFrom?: string;
  query?: Readonly<Record<string, string>>;
  body?: { mediaType: string; value: unknown };
  /** Long lists and documents are cut short. */
  answer: unknown;
}

export interface Route<
  A extends Auth = Auth,
  Query extends z.ZodObject = z.ZodObject,
  Params extends z.ZodObject = z.ZodObject,
> {
  operationId: string;
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** In OpenAPI's form, such as `/v1/cve/{id}`. A fixed path wins over one with a parameter. */
  path: string;
  auth: A;
  /** Eases the limits for the keys that hold the route's scope. Any other key is counted as usual. */
  waiver?: Waiver["kind"];
  summary: string;
  query?: Query;
  /** For a route where a misspelt parameter would do harm. */
  refusesUnknownQuery?: boolean;
  params?: Params;
  /** The request headers that the handler reads. */
  headers?: z.ZodObject;
  /** Request bodies by media type. The handler reads the body, so that nothing is read before the checks. */
  bodies?: Readonly<Record<string, z.ZodType>>;
  hasOptionalBody?: boolean;
  /** The answer. A route without one is a page for people, and stays out of the index and of OpenAPI. */
  response?: {
    status?: number;
    description: string;
    /** JSON unless given. */
    mediaType?: string;
    schema: z.ZodType;
    headers?: Readonly<Record<string, string>>;
  };
  /** The codes that the handler throws. `errorsOf` adds those of the common checks. */
  errors?: readonly ErrorCode[];
  /** For the reference, where a code means something of its own on this route. */
  errorTexts?: Partial<Record<ErrorCode, string>>;
  /** Every route with a `response` has one. */
  example?: Example;
  handle(call: Call<A, z.output<Query>, z.output<Params>>, services: Services): Reply | Promise<Reply>;
}

/** Types a handler from its route's declaration. */
export function defineRoute<A extends Auth, Query extends z.ZodObject, Params extends z.ZodObject>(
  route: Route<A, Query, Params>,
): Route {
  return route;
}

/** Whose turn and room a call uses: making keys gains none. */
export function shareOf({ key }: Caller): string {
  return key.makers?.at(-1) ?? key.prefix;
}

export function scopeOf({ auth }: Pick<Route, "auth">): Scope | null {
  return auth === "public" || auth === "any_key" ? null : auth;
}

export function isVersioned({ path }: Route): boolean {
  return path === "/v1" || path.startsWith("/v1/");
}

const KEY_ERRORS: readonly ErrorCode[] = [
  "missing_api_key",
  "invalid_api_key",
  "revoked_api_key",
  "expired_api_key",
  "account_disabled",
  "rate_limited",
  "quota_exceeded",
];

/** Every code that a call to the route can get. */
export function errorsOf(route: Route): ErrorCode[] {
  const codes: ErrorCode[] = ["api_key_in_url"];
  if (route.auth !== "public") codes.push(...KEY_ERRORS);
  // A large answer needs room until it is read.
  if (route.auth !== "public" && route.method === "GET") codes.push("server_busy");
  if (scopeOf(route)) codes.push("insufficient_scope");
  if (route.query || route.params) codes.push("invalid_parameter");
  return [...new Set<ErrorCode>([...codes, ...route.errors ?? [], "internal_error"])];
}
