import { baseDomain, hasKnownTld, isAligned } from "../common/mod.ts";
import { ABUSED_TLDS, SHORTENERS } from "../policy/mod.ts";
import type { LinkFlag } from "../vocabulary.ts";
import { isWeb, parseBareHost, parseTarget, type Target } from "./target.ts";
import { findUrlInPath, unwrap, type Unwrapping } from "./unwrap.ts";

const FIRST_SHOWN = /[^\s\p{Default_Ignorable_Code_Point}]/u;
const VISIBLE_RUN = /\P{Default_Ignorable_Code_Point}{1,512}/gu;
/** Normalising sorts a run of combining marks in quadratic time. No script stacks more than these. */
const STACKED_MARKS = /([\p{M}\p{Grapheme_Extend}]{8})[\p{M}\p{Grapheme_Extend}]+/gu;
const DECORATION = /^[\s<(["'«“‘]{1,4}|[\s>)\]"'»”’.,;:!…]{1,6}$/g;

/** Enough for the host of a shown URL behind several gateways. */
const MAX_SHOWN_LENGTH = 8192;

/** The flags that follow from the URL alone. Gateways are not judged; any other redirect is, at both ends. */
export function routeFlags(route: Unwrapping, senderBase: string | null): LinkFlag[] {
  const { outer, landing, destination, chain, opaque } = route;
  const flags: LinkFlag[] = [];
  if (chain.some(({ kind }) => kind !== "gateway") || opaque?.kind === "redirector") flags.push("redirect");
  addTargetFlags(outer, flags);
  if (landing !== outer) addTargetFlags(landing, flags);
  if (destination !== landing) addTargetFlags(destination, flags);
  if (senderBase && endDomains(route).some((domain) => domain && domain !== senderBase)) flags.push("external");
  return flags;
}

function addTargetFlags({ url, host, scheme, isIp }: Target, flags: LinkFlag[]): void {
  if (url.username || url.password) flags.push("userinfo");
  if (isIp) flags.push("ip");
  if (host.startsWith("xn--") || host.includes(".xn--")) flags.push("punycode");
  if (SHORTENERS.has(host.startsWith("www.") ? host.slice(4) : host)) flags.push("shortener");
  if (host.includes(".") && ABUSED_TLDS.has(host.slice(host.lastIndexOf(".") + 1))) flags.push("suspiciousTld");
  if (url.port) flags.push("port");
  if (scheme === "http" || scheme === "ftp") flags.push("http");
}

/** The registrable domains at the ends of a route. An opaque gateway stands for its hint, or for nothing known. */
function endDomains({ outer, landing, destination, opaque }: Unwrapping): string[] {
  if (opaque?.kind !== "gateway") return [outer.domain, landing.domain, destination.domain];
  const hinted = opaque.hint ? [baseDomain(opaque.hint)] : [];
  return outer === destination ? hinted : [outer.domain, ...hinted];
}

/** The URL that an anchor's text spells out as a whole, unwrapped. */
export function readShownUrl(text: string): Unwrapping | null {
  if (!/[.。．․]/.test(text)) return null;
  const plain = /[^ -~]/.test(text) ? visibleStart(text).replace(STACKED_MARKS, "$1").normalize("NFKC") : text;
  const shown = plain.slice(0, MAX_SHOWN_LENGTH).trim().replace(DECORATION, "");
  if (/\s/.test(shown)) return null;
  const target = /^[a-z]{3,5}:\/\//i.test(shown) ? parseTarget(shown) : parseBareHost(shown);
  return target && isWeb(target) && (target.isIp || !isCutShort(target, text)) ? unwrap(target) : null;
}

/** Blanks and invisible characters use up none of the length. */
function visibleStart(text: string): string {
  let visible = "";
  VISIBLE_RUN.lastIndex = Math.max(0, text.search(FIRST_SHOWN));
  for (let run; visible.length < MAX_SHOWN_LENGTH && (run = VISIBLE_RUN.exec(text));) visible += run[0];
  return visible;
}

/** Clients shorten long URLs, sometimes inside the host: `https://www.exam…`. */
function isCutShort({ url, host }: Target, text: string): boolean {
  return url.pathname === "/" && (text.endsWith("…") || text.endsWith("...")) && !hasKnownTld(host);
}

/** The host that a reader takes from a shown URL, or null when a gateway hides it. */
export function shownHost({ landing, destination, opaque }: Unwrapping): string | null {
  return opaque?.kind === "gateway" && landing === destination ? opaque.hint ?? null : landing.host;
}

/** Whether an unknown host carries a link to the shown site, as a gateway that no list knows would. */
export function wrapsShown(shown: Unwrapping, { landing, destination, opaque }: Unwrapping): boolean {
  const host = shownHost(shown);
  if (!host || isAligned(host, landing.host)) return false;
  if (landing !== destination) return isAligned(host, opaque?.hint ?? destination.host);
  return !opaque && isAligned(host, findUrlInPath(landing.url)?.host ?? null);
}

export function isDeceptive(shown: Unwrapping, route: Unwrapping): boolean {
  // A redirect that is spelt out in full hides nothing.
  if (shown.outer.domain === route.outer.domain && shown.destination.domain === route.destination.domain) return false;
  const host = shownHost(shown);
  const domain = host === shown.landing.host ? shown.landing.domain : host && baseDomain(host);
  return !!domain && endDomains(route).some((end) => end !== domain);
}
