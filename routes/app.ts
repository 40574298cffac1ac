import { causeOf, FailureLog } from "../logging/mod.ts";
import { ApiError } from "./errors/api_error.ts";
import { renderError } from "./errors/render.ts";
import { admitCaller, requireScope } from "./http/admission.ts";
import { Answers } from "./http/answers.ts";
import { createOakHandler, type Match } from "./http/oak.ts";
import { parseFields, parseParameters, refuseUnknown } from "./http/parameters.ts";
import type { Reply } from "./http/reply.ts";
import { Metrics } from "./metrics/metrics.ts";
import { isVersioned, type Route, type Services, shareOf } from "./route.ts";
import { ROUTES } from "./table.ts";

export type AppOptions = Omit<Services, "now" | "answers" | "metrics" | "failures"> & Partial<Services>;

/** One request on its way through the checks. */
interface Exchange {
  id: string;
  arrivedAtMs: number;
  request: Request;
  origin: string;
  match: Match<Route>;
  /** Response headers that hold whatever the outcome. */
  headers: Record<string, string>;
  /** Set once the secret has proved right, even if the key is then refused or limited. */
  keyPrefix?: string;
}

/** Builds the request handler to give to `Deno.serve`. */
export function createApp(options: AppOptions): (request: Request) => Promise<Response> {
  const services: Services = {
    ...options,
    answers: options.answers ?? new Answers(),
    failures: options.failures ?? new FailureLog(),
    metrics: options.metrics ?? new Metrics({ feeds: options.cves.sync }),
    now: options.now ?? (() => new Date()),
  };

  return createOakHandler(ROUTES, async (request, match) => {
    const arrivedAtMs = performance.now();
    const id = `req_${crypto.randomUUID().replaceAll("-", "")}`;
    const headers = { "X-Request-Id": id, "X-Content-Type-Options": "nosniff" };
    const exchange: Exchange = { id, arrivedAtMs, request, origin: originOf(request, match.url), match, headers };

    let reply: Reply;
    try {
      reply = await answer(exchange, services);
    } catch (error) {
      if (!(error instanceof ApiError)) services.failures.callFailed(id, causeOf(error));
      reply = renderError(error, exchange);
    }

    const route = match.route ?? match.atPath[0];
    if (route && isVersioned(route)) {
      services.access.calls.record({
        route: route.path,
        status: reply.status,
        durationMs: performance.now() - arrivedAtMs,
      });
    }
    services.callLines?.record({
      at: services.now(),
      id,
      route: route?.path ?? null,
      method: request.method,
      status: reply.status,
      durationMs: performance.now() - arrivedAtMs,
      keyPrefix: exchange.keyPrefix ?? null,
    });
    services.metrics.recordCall(match.route, { status: reply.status, durationMs: performance.now() - arrivedAtMs });
    return new Response(reply.body, { status: reply.status, headers: Object.assign(headers, reply.headers) });
  });
}

/** Runs the checks in their documented order, then the route's handler. */
async function answer(exchange: Exchange, services: Services): Promise<Reply> {
  const { id, arrivedAtMs, request, origin, match, headers } = exchange;
  const { url, route, atPath } = match;
  if (!url) {
    throw new ApiError("invalid_parameter", {
      param: "Host",
      message: { en: "The Host header or the URL is malformed.", fr: "L'en-tête Host ou l'URL est mal formé." },
    });
  }
  if (url.search && url.searchParams.has("api_key")) throw new ApiError("api_key_in_url", { param: "api_key" });
  if (atPath.length === 0) throw new ApiError("route_not_found");
  if (!route) {
    const methods = atPath.flatMap(({ method }) => method === "GET" ? ["GET", "HEAD"] : [method]);
    throw new ApiError("method_not_allowed", { headers: { Allow: [...new Set(methods)].join(", ") } });
  }

  const { access } = services;
  const onRealKey = services.callLines && ((prefix: string) => exchange.keyPrefix = prefix);
  const caller = route.auth === "public" ? null : await admitCaller(request, { route, access, headers, onRealKey });
  if (caller) requireScope(route, caller.key);

  const params = route.params ? parseParameters(route.params, match.params) : {};
  if (route.refusesUnknownQuery) refuseUnknown(url.searchParams, route.query);
  const query = route.query ? parseFields(route.query, url.searchParams) : {};
  const reply = await route.handle(
    { id, arrivedAtMs, request, origin, caller, query, params, routes: ROUTES },
    services,
  );
  // No input makes a public answer larger, and HEAD sends none.
  return caller && request.method !== "HEAD" ? services.answers.pace(reply, { key: shareOf(caller), id }) : reply;
}

/** Behind a proxy that ends TLS, links must still be https. Forging the header only changes the forger's own links. */
function originOf(request: Request, url: URL | null): string {
  if (!url) return "http://localhost";
  return request.headers.get("x-forwarded-proto") === "https" ? `https://${url.host}` : `${url.protocol}//${url.host}`;
}
