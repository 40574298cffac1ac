import { base64Decode, parameter, percentDecode } from "./encodings.ts";
import { isWeb, parseBareHost, parseTarget, type Target } from "./target.ts";
import type { OpaqueWrapper, WrapperStep } from "./types.ts";
import { findWrapper, type Wrapper } from "./wrappers.ts";

/** A reply that crossed several gateways reaches four or five. */
export const MAX_WRAPPER_DEPTH = 8;
const MAX_PARAMETER_TRIES = 8;

/** A value that starts as `http://` does, plain, percent-encoded once or twice, or in base64. */
const URL_VALUE = /[?&=](?=[hH][tT]{2}[pP][sS]?(?::|%3[aA]|%253[aA])|%68%74%74%70|aHR0c|\/\/\w|%2[fF]%2[fF]\w)/g;

export interface Unwrapping {
  /** The link once the gateways around it are removed: what the sender wrote. */
  outer: Target;
  /** The last stop that known wrappers lead to. */
  landing: Target;
  destination: Target;
  chain: WrapperStep[];
  opaque: OpaqueWrapper | null;
  tooDeep: boolean;
  /** The characters of the URLs at all its steps. */
  length: number;
}

export function unwrap(link: Target): Unwrapping {
  const route: Unwrapping = {
    outer: link,
    landing: link,
    destination: link,
    chain: [],
    opaque: null,
    tooDeep: false,
    length: link.url.href.length,
  };
  for (let current = link; isWeb(current); current = route.destination) {
    const wrapper = findWrapper(current.host, current.url);
    const decoded = wrapper && decode(wrapper, current);
    // An opaque gateway's other parameters say nothing of where it leads.
    const carried = decoded || wrapper?.kind === "gateway" ? null : findCarriedUrl(current.url);
    const next = decoded ?? carried?.target;
    if (!next || route.chain.length === MAX_WRAPPER_DEPTH) {
      route.tooDeep = !!next;
      if (wrapper) route.opaque = describeOpaque(wrapper, current.url);
      break;
    }
    const { kind, name } = wrapper ?? { kind: "parameter" as const, name: carried!.name };
    route.chain.push({ kind, name, host: current.host });
    if (route.outer === current && kind === "gateway") route.outer = next;
    if (route.landing === current && decoded) route.landing = next;
    route.destination = next;
    route.length += next.url.href.length;
  }
  return route;
}

function decode(wrapper: Wrapper, { url }: Target): Target | null {
  const text = wrapper.decode?.(url);
  if (!text) return null;
  if (!text.startsWith("/")) return parseTarget(text) ?? parseBareHost(text);
  return wrapper.kind === "redirector" ? parseTarget(text, url.origin) : null;
}

function describeOpaque({ kind, name, hint }: Wrapper, url: URL): OpaqueWrapper {
  const host = hint && parseBareHost(parameter(url, hint).replace(/^https?:\/\//i, ""))?.host;
  return host ? { kind, name, hint: host } : { kind, name };
}

function findCarriedUrl(url: URL): { name: string; target: Target } | null {
  const query = url.search;
  URL_VALUE.lastIndex = 0;
  for (let tries = 0, match; tries < MAX_PARAMETER_TRIES && (match = URL_VALUE.exec(query)); tries++) {
    const end = query.indexOf("&", match.index + 1);
    let value = percentDecode(query.slice(match.index + 1, end < 0 ? undefined : end));
    if (value.startsWith("aHR0c")) value = base64Decode(value);
    else if (/^https?%/i.test(value)) value = percentDecode(value);
    const target = value.startsWith("//") ? parseBareHost(value.slice(2)) : parseTarget(value);
    if (!target) continue;
    const start = Math.max(query.lastIndexOf("&", match.index), 0) + 1;
    return { name: query.slice(start, Math.min(match.index, start + 40)), target };
  }
  return null;
}

/** The URL in the path of an unknown host. Archives and image proxies hold one too, so it is no step of a route. */
export function findUrlInPath({ pathname }: URL): Target | null {
  const start = pathname.search(/https?(?::|%3a)(?:\/|%2f)/i);
  return start < 0 ? null : parseTarget(percentDecode(pathname.slice(start)));
}
