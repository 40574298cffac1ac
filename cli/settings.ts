import { existsSync } from "node:fs";
import { join } from "node:path";
import { domainToASCII } from "node:url";
import type { Organisation } from "../analysis/contract.ts";
import type { CveSettings } from "../cve/mod.ts";
import { type ListSettings, MAX_BLOCK_LISTS, readListName } from "../lists/mod.ts";
import { type DatabaseLocation, IN_MEMORY } from "../storage/mod.ts";
import { type DnsServer, type DnsSettings, parseDnsServer } from "../workers/mod.ts";
import { type Environment, resolveTyped, userDataFolder } from "./paths.ts";
import { messageOf } from "./terminal.ts";
import { readInteger, splitList } from "./values.ts";

const KEV_URL = "https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json";
const KEV_MIRROR_URL =
  "https://raw.githubusercontent.com/cisagov/kev-data/develop/known_exploited_vulnerabilities.json";
const DEFAULT_PORT = 8000;
const MAX_WORKERS = 256;
const SWITCH = new Map([["1", true], ["true", true], ["on", true], ["0", false], ["false", false], ["off", false]]);
const FIRST_CVE_YEAR = 1999;
const MIB = 1024 * 1024;
const DEFAULT_UPLOAD_MB = 10;
/** Real mail reaches 35 MB. */
const MAX_FILE_MB = 64;
const MAJESTIC_MILLION = "https://downloads.majestic.com/majestic_million.csv";

export interface FileLimits {
  /** The largest message that the server takes. */
  uploadFileBytes: number;
  /** The largest message that a command reads. */
  commandFileBytes: number;
}

export interface Settings extends FileLimits {
  port: number;
  host: string;
  /** Paths of PEM files. */
  tls: { certPath: string; keyPath: string } | null;
  database: DatabaseLocation;
  workers: number;
  /** Whether standard output gets a line of JSON for each call, and nothing else. */
  logsCalls: boolean;
  offline: boolean;
  onDeploy: boolean;
  organisation: Organisation;
  /** The path of the policy for accounts that have none. */
  policyFile: string | null;
  verification: Verification;
  cve: CveSettings;
  lists: ListSettings;
  /** Whether a server syncs the CVE database and the lists by itself. */
  syncs: boolean;
}

export interface Verification {
  byDefault: boolean;
  dns: DnsSettings;
}

export interface ImapSettings {
  offline: boolean;
  /** Under the names that imapflow gives them. */
  secret: { pass: string } | { accessToken: string } | null;
}

/** Throws an error that names the first bad variable. An empty variable counts as unset. */
export function readSettings(environment: Environment): Settings {
  const read = readerOf(environment);
  const onDeploy = Boolean(environment.DENO_DEPLOY);
  const certPath = read("EMLSCOPE_TLS_CERT", (text) => resolveTyped(text, environment));
  const keyPath = read("EMLSCOPE_TLS_KEY", (text) => resolveTyped(text, environment));
  if (!certPath !== !keyPath) throw new Error("EMLSCOPE_TLS_CERT and EMLSCOPE_TLS_KEY must be set together.");
  const offline = read("EMLSCOPE_OFFLINE", readSwitch) ?? false;
  // Each branch and preview on Deploy has its own database, which a sync would fill and bill.
  const isProduction = !onDeploy || environment.DENO_TIMELINE === "production";
  const database = locateDatabase(environment);
  if (!database) throw new Error("Set EMLSCOPE_KV: this user has no home folder to keep the database in.");
  return {
    port: read("PORT", (text) => readInteger(text, { min: 0, max: 65_535 })) ?? DEFAULT_PORT,
    host: read("EMLSCOPE_HOST", readHost) ?? (onDeploy ? "0.0.0.0" : "127.0.0.1"),
    tls: certPath && keyPath ? { certPath, keyPath } : null,
    database,
    workers: read("EMLSCOPE_WORKERS", (text) => readInteger(text, { min: 1, max: MAX_WORKERS })) ??
      navigator.hardwareConcurrency,
    logsCalls: read("EMLSCOPE_LOG", readLogFormat) === "json",
    offline,
    onDeploy,
    ...readFileLimits(environment),
    organisation: readOrganisation(environment),
    policyFile: locatePolicy(environment),
    verification: readVerification(environment),
    cve: { offline, ...readCveSources(environment) },
    lists: {
      offline,
      establishedUrl: sourceReaderOf(environment)("EMLSCOPE_ESTABLISHED_URL", MAJESTIC_MILLION),
      blockListUrls: read("EMLSCOPE_BLOCKLIST_URLS", readBlockListUrls) ?? new Map(),
    },
    syncs: (read("EMLSCOPE_SYNC", readSwitch) ?? true) && !offline && isProduction,
  };
}

/** Null when opening the database would create it. */
export function findExistingDatabase(environment: Environment): DatabaseLocation | null {
  const database = locateDatabase(environment);
  return database?.kind === "embedded" && !existsSync(database.path) ? null : database;
}

export function readFileLimits(environment: Environment): FileLimits {
  const chosen = readerOf(environment)(
    "EMLSCOPE_MAX_FILE_MB",
    (text) => readInteger(text, { min: 1, max: MAX_FILE_MB }),
  );
  return { uploadFileBytes: (chosen ?? DEFAULT_UPLOAD_MB) * MIB, commandFileBytes: (chosen ?? MAX_FILE_MB) * MIB };
}

export function readOrganisation(environment: Environment): Organisation {
  const read = readerOf(environment);
  return {
    protectedDomains: read("EMLSCOPE_PROTECTED_DOMAINS", (text) => splitList(text).map(readDomain)) ?? [],
    trustedReceivers: read("EMLSCOPE_TRUSTED_RECEIVERS", (text) => splitList(text).map(readReceiver)) ?? [],
  };
}

export function locatePolicy(environment: Environment): string | null {
  return readerOf(environment)("EMLSCOPE_POLICY", (text) => resolveTyped(text, environment)) ?? null;
}

export function readVerification(environment: Environment): Verification {
  const read = readerOf(environment);
  return {
    byDefault: read("EMLSCOPE_VERIFY", readSwitch) ?? false,
    dns: {
      offline: read("EMLSCOPE_OFFLINE", readSwitch) ?? false,
      servers: read("EMLSCOPE_DNS_SERVERS", (text) => splitList(text).map(readDnsServer)) ?? [],
    },
  };
}

export function readImapSettings(environment: Environment): ImapSettings {
  const read = readerOf(environment);
  // Not trimmed: a password may end with a space.
  const pass = environment.EMLSCOPE_IMAP_PASSWORD;
  const accessToken = read("EMLSCOPE_IMAP_TOKEN", readApiKey);
  if (pass && accessToken) throw new Error("Set only one of EMLSCOPE_IMAP_PASSWORD and EMLSCOPE_IMAP_TOKEN.");
  return {
    offline: read("EMLSCOPE_OFFLINE", readSwitch) ?? false,
    secret: accessToken ? { accessToken } : pass ? { pass } : null,
  };
}

function readDnsServer(text: string): DnsServer {
  const server = parseDnsServer(text);
  if (server) return server;
  throw new Error(`Expected servers such as 10.0.0.2:53 or [fd00::2]:53, separated by commas, and found "${text}".`);
}

function readCveSources(environment: Environment): Omit<CveSettings, "offline"> {
  const read = readerOf(environment);
  const years = { min: FIRST_CVE_YEAR, max: new Date().getUTCFullYear() };
  const source = sourceReaderOf(environment);
  const kev = source("EMLSCOPE_KEV_URL", KEV_URL);
  return {
    sinceYear: read("EMLSCOPE_CVE_SINCE", (text) => readInteger(text, years)) ?? FIRST_CVE_YEAR,
    nvdApiKey: read("EMLSCOPE_NVD_API_KEY", readApiKey) ?? null,
    urls: {
      nvdFeeds: source("EMLSCOPE_NVD_FEEDS_URL", "https://nvd.nist.gov/feeds/json/cve/2.0"),
      nvdApi: source("EMLSCOPE_NVD_API_URL", "https://services.nvd.nist.gov/rest/json/cves/2.0"),
      cveServices: source("EMLSCOPE_CVE_SERVICES_URL", "https://cveawg.mitre.org/api/cve"),
      cvelist: source("EMLSCOPE_CVELIST_URL", "https://raw.githubusercontent.com/CVEProject/cvelistV5/main/cves"),
      kev,
      // An operator who has chosen where KEV comes from has not agreed to calls elsewhere.
      kevMirror: source("EMLSCOPE_KEV_MIRROR_URL", kev === KEV_URL ? KEV_MIRROR_URL : null),
      epss: source("EMLSCOPE_EPSS_URL", "https://epss.empiricalsecurity.com/epss_scores-current.csv.gz"),
      poc: source("EMLSCOPE_POC_URL", "https://github.com/nomi-sec/PoC-in-GitHub/archive/refs/heads/master.tar.gz"),
    },
  };
}

function sourceReaderOf(environment: Environment) {
  return function source(name: string, publicUrl: string | null): string | null {
    const url = readerOf(environment)(name, readSourceUrl);
    return url === undefined ? publicUrl : url;
  };
}

function readSourceUrl(text: string): string | null {
  if (text.toLowerCase() === "off") return null;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text.replace(/\/$/, "");
  throw new Error("Expected a URL that starts with http:// or https://, or off.");
}

/** No error quotes an item, since a URL may hold a token. */
function readBlockListUrls(text: string): Map<string, string> {
  const urls = new Map<string, string>();
  if (text.toLowerCase() === "off") return urls;
  for (const item of text.split(/[,\n]/).filter((each) => each.trim())) {
    const [, written, url] = /^([^=]*)=\s*(https?:\/\/\S+)\s*$/i.exec(item) ?? [];
    if (!url || !URL.canParse(url)) {
      throw new Error(`Expected name=https://…, separated by commas, in item ${urls.size + 1}. A URL's comma is %2C.`);
    }
    const name = readListName(written);
    if (urls.has(name)) throw new Error(`Two lists are named "${name}".`);
    urls.set(name, url);
  }
  if (urls.size > MAX_BLOCK_LISTS) throw new Error(`Expected at most ${MAX_BLOCK_LISTS} lists.`);
  return urls;
}

function readApiKey(text: string): string {
  if (/^[!-~]+$/.test(text)) return text;
  throw new Error("Expected the key alone, without spaces or accents.");
}

function readerOf(environment: Environment) {
  return function read<T>(name: string, parse: (text: string) => T): T | undefined {
    const text = environment[name]?.trim();
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      // The value is left out: a database URL may hold a secret.
      throw new Error(`${name} is invalid. ${messageOf(error)}`);
    }
  };
}

function readHost(text: string): string {
  const host = text.replace(/^\[(.*)\]$/, "$1");
  if (/^[\w.-]+$/.test(host) || URL.canParse(`http://[${host}]`)) return host;
  throw new Error("Expected an IP address or a host name, without a port.");
}

function readLogFormat(text: string): "json" | "off" {
  const format = text.toLowerCase();
  if (format === "json" || format === "off") return format;
  throw new Error("Expected json or off.");
}

function readSwitch(text: string): boolean {
  const isOn = SWITCH.get(text.toLowerCase());
  if (isOn === undefined) throw new Error("Expected 1 or 0, or on or off.");
  return isOn;
}

function readDatabase(text: string, environment: Environment): DatabaseLocation {
  if (text === IN_MEMORY) return { kind: "embedded", path: text };
  if (!text.includes("://")) return { kind: "embedded", path: resolveTyped(text, environment) };
  if (/^https?:/.test(text) && URL.canParse(text)) return { kind: "remote", url: text };
  throw new Error("Expected a file path, or a KV Connect URL that starts with http:// or https://.");
}

/** Null when none is named and the user has no home folder. */
function locateDatabase(environment: Environment): DatabaseLocation | null {
  const named = readerOf(environment)("EMLSCOPE_KV", (text) => readDatabase(text, environment));
  if (named) return named;
  if (environment.DENO_DEPLOY) return { kind: "deploy" };
  const folder = userDataFolder(environment);
  return folder === null ? null : { kind: "embedded", path: join(folder, "emlscope", "kv.sqlite3") };
}

function readDomain(text: string): string {
  const domain = /[/@:?#]/.test(text) ? "" : domainToASCII(text);
  if (/^[a-z0-9_-]+(\.[a-z0-9_-]+)+$/.test(domain)) return domain;
  throw new Error(`Expected domains such as corp.example, separated by commas, and found "${text}".`);
}

function readReceiver(text: string): string {
  if (/^[\w.-]+$/.test(text)) return text.toLowerCase();
  throw new Error(`Expected server names such as mx.corp.example, separated by commas, and found "${text}".`);
}
