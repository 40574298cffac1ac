/** A name or an address, and a port (RFC 9110 §7.2). Nothing here can start a path, a query or a user name. */
const HOST = String.raw`(?:\[[\da-f:.]+\]|[^\s/\\?#@:[\]]+)(?::\d*)?`;
const HOST_HEADER = new RegExp(`^${HOST}$`, "i");
const ORIGIN_THEN_PATH = new RegExp(`^https?://${HOST}([/?][^?#]*|$)`, "i");
/** What a URL parser rewrites into another path, which a proxy's rules would not have seen. */
const DETOUR = /\\|\/(?:\.|%2e){1,2}(?:\/|$)/i;

export interface Target {
  url: URL;
  /** The path to route by. Null when it was written with a detour. */
  path: string | null;
}

/** Null for a malformed Host or URL. The runtime pastes the header in front of the path without a look at it. */
export function readTarget(request: Request): Target | null {
  const host = request.headers.get("host");
  if (host && !HOST_HEADER.test(host)) return null;
  const written = ORIGIN_THEN_PATH.exec(request.url)?.[1];
  const url = URL.parse(request.url);
  if (written === undefined || !url) return null;
  return { url, path: written.startsWith("/") && DETOUR.test(written) ? null : url.pathname };
}
