/** The only file that knows Oak. Its npm package is a build for Node, whose quirks all stop here. */
import type { Context, RouterContext } from "@oakserver/oak";
import { readTarget } from "./target.ts";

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
  method: "GET" | "POST" | "PUT" | "DELETE";
  path: string;
}

export interface Match<R> {
  /** Null when the Host header or the URL is malformed. */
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
  const routings = new WeakMap<object, { path: string; match: Match<R> }>();
  const byPattern = Map.groupBy(routes, ({ path }) => path.replace(/\{(\w+)\}/g, ":$1"));

  function dispatch(context: Context, route: R | null): void {
    const { matched, params = {} } = context as RouterContext<string>;
    const atPath = matched?.[0] ? byPattern.get(matched[0].path)! : [];
    Object.assign(routings.get(context.request.source!)!.match, { route, atPath, params });
  }

  const router = new Router({ sensitive: true });
  // Oak takes the first layer that matches, so fixed paths go first.
  for (const [pattern, group] of [...byPattern].sort(([a], [b]) => Number(a.includes(":")) - Number(b.includes(":")))) {
    for (const route of group) router.add(route.method, pattern, (context) => dispatch(context, route));
  }

  const app = new Application({ contextState: "empty", logErrors: false });
  app.use((context, next) => {
    context.respond = false;
    // Oak's own URL reads `//x/v1` as `/v1`. Its router would also decode the path, and throw on a stray "%".
    (context as RouterContext<string>).routerPath = routings.get(context.request.source!)!.path;
    return next();
  });
  app.use(router.routes());
  app.use((context) => dispatch(context, null));

  return async (request) => {
    const target = readTarget(request);
    const match: Match<R> = { url: target?.url ?? null, route: null, atPath: [], params: {} };
    if (target?.path) {
      routings.set(request, { path: target.path, match });
      await app.handle(request as never);
    }
    return respond(request, match);
  };
}
