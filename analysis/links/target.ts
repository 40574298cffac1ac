import { baseDomain, hasKnownTld } from "../common/mod.ts";

/** A parsed URL with the spelling that it came from, which normalising would erase. */
export interface Target {
  raw: string;
  url: URL;
  scheme: string;
  host: string;
  domain: string;
  isIp: boolean;
}

const WEB_SCHEME = /^(?:https?|ftps?)$/;
// Of the `ms-` handlers, those that fetch or run something; `ms-outlook:` and the like only open an app.
const DANGEROUS_SCHEME =
  /^(?:javascript|vbscript|data|file|smb|mhtml|mk|its|jar|search|search-ms|microsoft-edge|ms-(?:msdt|its|search|officecmd|appinstaller|cxh|cxh-full|word|excel|powerpoint|visio|access|project|publisher))$/;
const INERT_SCRIPT = /^javascript:(?:\s|%20){0,4}(?:void ?\(?0?\)?|false|return false)?;?$/i;
const IPV4_HOST = /^\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}$/;
const BARE_HOST = /^(?:[\p{L}\p{N}\p{M}_-]{1,63}[.。]){1,12}[\p{L}\p{N}\p{M}-]{1,63}\.?(?::\d{1,5})?(?=$|[/?#])/u;
const WRITTEN_AUTHORITY = /^[^/\\]{0,40}?:[/\\]*([^/\\?#]*)/;

/** Top-level domains that, after a single word, far more often end a file name. */
const FILE_NAME = /^[^.]+\.(?:zip|mov|py|sh|md|rs|pl|pm|ps|so|cc|am|ac|mk|tf|java|cab|map|pub)$/;
const PRODUCT_NAME = /^(?:asp|vb|ado)\.net$/;

/** Null for what is not a link: an invalid URL, or a scheme such as `mailto:`, `tel:` or `cid:`. */
export function parseTarget(raw: string, base?: string): Target | null {
  const url = URL.parse(raw, base);
  if (!url) return null;
  const scheme = url.protocol.slice(0, -1);
  if (!WEB_SCHEME.test(scheme) && (!DANGEROUS_SCHEME.test(scheme) || INERT_SCRIPT.test(url.href))) return null;
  const name = url.hostname;
  const isIpv6 = name.startsWith("[");
  const host = isIpv6 ? name.slice(1, -1) : (name.endsWith(".") ? name.slice(0, -1) : name).toLowerCase();
  const isIp = isIpv6 || IPV4_HOST.test(host);
  return { raw, url, scheme, host, domain: isIp ? host : baseDomain(host), isIp };
}

/** Reads `a.example/x` as a person would. File names and version numbers give null. */
export function parseBareHost(text: string): Target | null {
  const name = BARE_HOST.exec(text)?.[0];
  const target = name ? parseTarget(`http://${text}`) : null;
  if (!target) return null;
  if (target.isIp) return text.startsWith(target.host) ? target : null;
  const isWord = name === text && (FILE_NAME.test(target.host) || PRODUCT_NAME.test(target.host));
  return hasKnownTld(target.host) && !isWord ? target : null;
}

export function isWeb(target: Target): boolean {
  return WEB_SCHEME.test(target.scheme);
}

export function isDisguisedIp({ raw, host, isIp }: Target): boolean {
  if (!isIp || host.includes(":")) return false;
  const authority = WRITTEN_AUTHORITY.exec(raw)?.[1];
  return !!authority && authority.slice(authority.lastIndexOf("@") + 1).split(":", 1)[0].trim() !== host;
}
