import { type Access, type ApiKey, parseToken, type Usage } from "../../access/mod.ts";
import { ApiError } from "../errors/api_error.ts";
import { type Caller, type Route, scopeOf } from "../route.ts";

/** The headers on every response to a counted call, and to a 429. */
export const RATE_HEADERS: readonly { name: string; description: string; read(usage: Usage): number }[] = [
  { name: "X-RateLimit-Limit", description: "Calls allowed per minute.", read: ({ minute }) => minute.limit },
  { name: "X-RateLimit-Remaining", description: "Calls left this minute.", read: ({ minute }) => minute.remaining },
  { name: "X-RateLimit-Reset", description: "End of the minute, in Unix seconds.", read: ({ minute }) => minute.reset },
  { name: "X-Quota-Limit", description: "Calls allowed per day.", read: ({ day }) => day.limit },
  { name: "X-Quota-Remaining", description: "Calls left today (UTC).", read: ({ day }) => day.remaining },
];

interface Checkpoint {
  route: Route;
  access: Access;
  headers: Record<string, string>;
  onRealKey?: (prefix: string) => void;
}

/** Checks the key and counts the call. It fills `headers` as it goes, so that later errors carry them too. */
export async function admitCaller(
  request: Request,
  { route, access, headers, onRealKey }: Checkpoint,
): Promise<Caller> {
  headers["Cache-Control"] = "no-store";
  const token = readToken(request.headers);
  if (!token) throw new ApiError("missing_api_key");

  const scope = scopeOf(route);
  const waiver = route.waiver && scope ? { kind: route.waiver, scope } : undefined;
  const admission = await access.admit(token, waiver);
  const isRealKey = admission.kind !== "refused" || admission.reason !== "invalid_api_key";
  if (isRealKey) onRealKey?.(parseToken(token)!.prefix);
  if (admission.kind === "refused") throw new ApiError(admission.reason);
  for (const { name, read } of RATE_HEADERS) headers[name] = String(read(admission.usage));
  if (admission.kind === "limited") {
    throw new ApiError(admission.reason, { headers: { "Retry-After": String(admission.retryAfterSeconds) } });
  }
  return admission;
}

export function requireScope(route: Pick<Route, "auth">, key: ApiKey): void {
  const scope = scopeOf(route);
  if (scope && !key.scopes.includes(scope)) {
    throw new ApiError("insufficient_scope", { details: { required_scope: scope, key_scopes: [...key.scopes] } });
  }
}

/** Another scheme in Authorization belongs to a proxy, and leaves X-API-Key in force. */
function readToken(headers: Headers): string | null {
  const authorization = headers.get("authorization");
  return authorization && /^bearer[ \t]/i.test(authorization)
    ? authorization.slice("bearer".length).trim()
    : headers.get("x-api-key");
}
