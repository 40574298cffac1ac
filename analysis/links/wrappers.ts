/** The services that carry one URL inside another, and how to read each. */
import { findParent } from "../common/mod.ts";
import { CLICK_TRACKERS } from "../policy/mod.ts";
import { base64Decode, jsonString, parameter, percentDecode } from "./encodings.ts";
import { decodeProofpoint } from "./proofpoint.ts";
import type { WrapperKind } from "./types.ts";

export interface Wrapper {
  kind: WrapperKind;
  name: string;
  /** Domains between spaces; their subdomains match too. */
  domains: string;
  path?: RegExp;
  /** The destination as text. Without a usable one the wrapper is opaque. */
  decode?: (url: URL) => string | undefined;
  /** The parameter that names the destination's host. */
  hint?: string;
}

type Row = Omit<Wrapper, "kind">;

function query(...names: string[]): (url: URL) => string | undefined {
  return (url) => names.map((name) => parameter(url, name)).find(Boolean);
}

function segment(url: URL, index: number): string {
  return url.pathname.split("/", index + 1)[index] ?? "";
}

/** `/amp/s/<host>/<path>`, where `s/` means https. */
function decodeAmp(url: URL): string {
  const rest = percentDecode(url.pathname.slice(url.pathname.indexOf("/", 1) + 1)) + url.search + url.hash;
  return rest.startsWith("s/") ? `https://${rest.slice(2)}` : `http://${rest}`;
}

function decodeTranslate(url: URL): string {
  const host = url.hostname.split(".", 1)[0].replace(/--?/g, (dashes) => dashes === "-" ? "." : "-");
  return host.includes(".") ? `https://${host}${url.pathname}${url.search}${url.hash}` : "";
}

function decodeMandrill(url: URL): string {
  return jsonString(jsonString(base64Decode(parameter(url, "p")), "p"), "url");
}

/** `url` names only the site. The whole link is in `key`. */
function decodeMailinblack(url: URL): string {
  return jsonString(base64Decode(parameter(url, "key")), "url");
}

function decodeCheckPoint({ href }: URL): string {
  return href.slice(href.indexOf("___") + 3, Math.max(0, href.lastIndexOf("___.")));
}

const GATEWAYS: Row[] = [
  {
    name: "Microsoft Safe Links",
    domains:
      "safelinks.protection.outlook.com safelinks.protection.office365.us safelinks.protection.partner.outlook.cn",
    decode: query("url"),
  },
  {
    name: "Microsoft Safe Links",
    domains: "statics.teams.cdn.office.net",
    path: /\/safelinks\//,
    decode: query("url"),
  },
  { name: "Proofpoint", domains: "urldefense.proofpoint.com urldefense.com urldefense.us", decode: decodeProofpoint },
  { name: "Mimecast", domains: "mimecast.com mimecastprotect.com", path: /^\/s\//, hint: "domain" },
  { name: "Barracuda", domains: "linkprotect.cudasvc.com", decode: query("a") },
  {
    name: "Cisco",
    domains: "secure-web.cisco.com",
    decode: (url) => percentDecode(url.pathname.slice(url.pathname.indexOf("/", 1) + 1)) + url.search + url.hash,
  },
  { name: "Trend Micro", domains: "trendmicro.com trendmicro.eu", path: /^\/wis\/clicktime\//, decode: query("url") },
  { name: "Sophos", domains: "protection.sophos.com", decode: (url) => base64Decode(parameter(url, "u")), hint: "d" },
  { name: "Check Point", domains: "protect.checkpoint.com url.avanan.click", decode: decodeCheckPoint },
  { name: "Check Point", domains: "url-protection.com", path: /^\/v1\/(?:r\d+\/)?url$/, decode: query("o") },
  // The older form, `index.php?atp_str=`, is opaque.
  { name: "Hornetsecurity", domains: "atpscan.global.hornetsecurity.com", decode: query("u") },
  { name: "AppRiver", domains: "link.edgepilot.com", decode: query("u") },
  { name: "TitanHQ", domains: "linklock.titanhq.com", decode: query("url") },
  { name: "Mailinblack", domains: "mailinblack.com", path: /^\/securelink\b/, decode: decodeMailinblack, hint: "url" },
  { name: "INKY", domains: "inky.com", path: /^\/link$/, hint: "domain" },
  { name: "Vade", domains: "antiphishing.vadesecure.com", decode: query("u") },
  { name: "Symantec", domains: "clicktime.symantec.com", decode: query("u") },
  { name: "Trellix", domains: "protect2.fireeye.com", decode: query("u") },
  { name: "Libraesva", domains: "urlsand.esvalabs.com", decode: query("u") },
  { name: "Trustwave", domains: "scanmail.trustwave.com", decode: query("u") },
  { name: "Email Protection", domains: "url.emailprotection.link" },
];

const REDIRECTORS: Row[] = [
  { name: "Google", domains: "google.com", path: /^\/url$/, decode: query("url", "q") },
  { name: "Google AMP", domains: "google.com", path: /^\/amp\/./, decode: decodeAmp },
  { name: "AMP cache", domains: "cdn.ampproject.org", path: /^\/[cv]\/./, decode: decodeAmp },
  { name: "Google Translate", domains: "translate.goog", decode: decodeTranslate },
  {
    name: "DoubleClick",
    domains: "doubleclick.net googleadservices.com google.com",
    path: /^\/(?:(?:pagead\/)?aclk|pcs\/click|searchads\/link\/click)/,
    decode: query("adurl", "ds_dest_url"),
  },
  { name: "Bing", domains: "bing.com", path: /^\/ck\/a/, decode: (url) => base64Decode(parameter(url, "u").slice(2)) },
  { name: "DuckDuckGo", domains: "duckduckgo.com", path: /^\/l\//, decode: query("uddg") },
  { name: "YouTube", domains: "youtube.com", path: /^\/redirect/, decode: query("q") },
  { name: "Meta", domains: "l.facebook.com lm.facebook.com l.instagram.com l.wl.co", decode: query("u") },
  { name: "LinkedIn", domains: "linkedin.com", path: /^\/(?:redir\/redirect|safety\/go)/, decode: query("url") },
  { name: "LinkedIn", domains: "linkedin.com", path: /^\/slink/ },
  { name: "Slack", domains: "slack-redir.net", decode: query("url") },
];

const TRACKERS: Row[] = [
  { name: "Amazon SES", domains: "awstrack.me", decode: (url) => percentDecode(segment(url, 2)) },
  {
    name: "Azure",
    domains: "emails.azure.microsoft.com safelink.emails.azure.net",
    path: /^\/redirect/,
    decode: query("destination"),
  },
  {
    name: "Postmark",
    domains: "pstmrk.it",
    path: /^\/[23][a-z]{0,2}\//,
    decode: (url) => `${segment(url, 1).includes("s") ? "https" : "http"}://${percentDecode(segment(url, 2))}`,
  },
  { name: "Mandrill", domains: "mandrillapp.com", path: /^\/track\/click/, decode: decodeMandrill },
  {
    name: "Mailjet",
    domains: "mjt.lu",
    decode: ({ pathname }) => base64Decode(pathname.slice(pathname.lastIndexOf("/") + 1)),
  },
  ...Object.entries(CLICK_TRACKERS).map(([name, domains]) => ({ name, domains })),
];

const BY_DOMAIN = new Map<string, Wrapper[]>();
for (const [kind, rows] of [["gateway", GATEWAYS], ["redirector", REDIRECTORS], ["tracker", TRACKERS]] as const) {
  for (const row of rows) {
    for (const domain of row.domains.split(" ")) {
      BY_DOMAIN.set(domain, [...BY_DOMAIN.get(domain) ?? [], { kind, ...row }]);
    }
  }
}

const NATIONAL_GOOGLE = /^(?:(?:www|maps|images)\.)?google\.(?:com?\.)?[a-z]{2}$/;

export function findWrapper(host: string, url: URL): Wrapper | undefined {
  const domain = NATIONAL_GOOGLE.test(host) ? "google.com" : findParent(host, BY_DOMAIN);
  return domain ? BY_DOMAIN.get(domain)!.find(({ path }) => !path || path.test(url.pathname)) : undefined;
}
