/** The only file that knows Oak. Its npm package is a build for Node, whose quirks all stop here. */
import type { Context, RouterContext } from "@oakserver/oak";

const { Application, Router } = await importQuietly();

/** Oak warns on import that `send()`, which we never call, does not work under Node. */
async function importQuietly(): Promise<typeof import("@oakserver/oak")> {
  const { warn } = console;
  console.warn = (...data: unknown[]) => {
    if (!String(data[0]).startsWith("oak send()")) warn(...data);
  };
  try {
    return await import("@oakserver/oak");
  } finally {
    console.warn = warn;
  }
}

interface Routable {
  method: "GET" | "POST" | "DELETE";
  path: string;
}

export interface Match<R> {
  /** Null when the Host header and the target do not make a URL. */
  url: URL | null;
  /** The route for this path and method. */
  route: R | null;
  /** The routes for this path, whatever their method. */
  atPath: readonly R[];
  params: Record<string, string | undefined>;
}

/** Routes each request with Oak, and has `respond` answer it, matched or not. */
export function createOakHandler<R extends Routable>(
  routes: readonly R[],
  respond: (request: Request, match: Match<R>) => Promise<Response>,
): (request: Request) => Promise<Response> {
  // Oak would build undici's Response, which Deno.serve refuses and which streams every body. Ours goes around it.
  const responses = new WeakMap<Request, Promise<Response>>();
  const byPattern = Map.groupBy(routes, ({ path }) => path.replace(/\{(\w+)\}/g, ":$1"));

  function dispatch(context: Context, route: R | null): void {
    const { matched, params = {} } = context as RouterContext<string>;
    const request = context.request.source as unknown as Request;
    const atPath = matched?.[0] ? byPattern.get(matched[0].path)! : [];
    responses.set(request, respond(request, { url: context.request.url, route, atPath, params }));
  }

  const router = new Router({ sensitive: true });
  // Oak takes the first layer that matches, so fixed paths go first.
  for (const [pattern, group] of [...byPattern].sort(([a], [b]) => Number(a.includes(":")) - Number(b.includes(":")))) {
    for (const route of group) router.add(route.method, pattern, (context) => dispatch(context, route));
  }

  const app = new Application({ contextState: "empty", logErrors: false });
  app.use((context, next) => {
    context.respond = false;
    // Left to itself the router decodes the path, and throws on a stray "%".
    (context as RouterContext<string>).routerPath = context.request.url.pathname;
    return next();
  });
  app.use(router.routes());
  app.use((context) => dispatch(context, null));

  return async (request) => {
    await app.handle(request as never);
    // Oak throws on a URL that it cannot parse, before any route is tried.
    return responses.get(request) ?? respond(request, { url: null, route: null, atPath: [], params: {} });
  };
}
