import { join } from "node:path";
import { domainToASCII } from "node:url";
import type { Organisation } from "../analysis/contract.ts";
import { type DatabaseLocation, IN_MEMORY } from "../storage/mod.ts";
import { type Environment, resolveTyped, userDataFolder } from "./paths.ts";
import { messageOf } from "./terminal.ts";
import { readInteger, splitList } from "./values.ts";

const DEFAULT_PORT = 8000;
const MAX_WORKERS = 256;
const SWITCH = new Map([["1", true], ["true", true], ["0", false], ["false", false]]);

export interface Settings {
  port: number;
  host: string;
  /** Paths of PEM files. */
  tls: { certPath: string; keyPath: string } | null;
  database: DatabaseLocation;
  workers: number;
  offline: boolean;
  onDeploy: boolean;
  organisation: Organisation;
}

/** Throws an error that names the first bad variable. An empty variable counts as unset. */
export function readSettings(environment: Environment): Settings {
  const read = readerOf(environment);
  const onDeploy = Boolean(environment.DENO_DEPLOY);
  const certPath = read("EMLSCOPE_TLS_CERT", (text) => resolveTyped(text, environment));
  const keyPath = read("EMLSCOPE_TLS_KEY", (text) => resolveTyped(text, environment));
  if (!certPath !== !keyPath) throw new Error("EMLSCOPE_TLS_CERT and EMLSCOPE_TLS_KEY must be set together.");
  return {
    port: read("PORT", (text) => readInteger(text, { min: 0, max: 65_535 })) ?? DEFAULT_PORT,
    host: read("EMLSCOPE_HOST", readHost) ?? (onDeploy ? "0.0.0.0" : "127.0.0.1"),
    tls: certPath && keyPath ? { certPath, keyPath } : null,
    database: read("EMLSCOPE_KV", (text) => readDatabase(text, environment)) ??
      (onDeploy ? { kind: "deploy" } : defaultDatabase(environment)),
    workers: read("EMLSCOPE_WORKERS", (text) => readInteger(text, { min: 1, max: MAX_WORKERS })) ??
      navigator.hardwareConcurrency,
    offline: read("EMLSCOPE_OFFLINE", readSwitch) ?? false,
    onDeploy,
    organisation: readOrganisation(environment),
  };
}

/** The only settings that an analysis depends on. */
export function readOrganisation(environment: Environment): Organisation {
  const read = readerOf(environment);
  return {
    protectedDomains: read("EMLSCOPE_PROTECTED_DOMAINS", (text) => splitList(text).map(readDomain)) ?? [],
    trustedReceivers: read("EMLSCOPE_TRUSTED_RECEIVERS", (text) => splitList(text).map(readReceiver)) ?? [],
  };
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

function readSwitch(text: string): boolean {
  const isOn = SWITCH.get(text.toLowerCase());
  if (isOn === undefined) throw new Error("Expected 1 or 0.");
  return isOn;
}

function readDatabase(text: string, environment: Environment): DatabaseLocation {
  if (text === IN_MEMORY) return { kind: "embedded", path: text };
  if (!text.includes("://")) return { kind: "embedded", path: resolveTyped(text, environment) };
  if (/^https?:/.test(text) && URL.canParse(text)) return { kind: "remote", url: text };
  throw new Error("Expected a file path, or a KV Connect URL that starts with http:// or https://.");
}

function defaultDatabase(environment: Environment): DatabaseLocation {
  const folder = userDataFolder(environment);
  if (folder === null) throw new Error("Set EMLSCOPE_KV: this user has no home folder to keep the database in.");
  return { kind: "embedded", path: join(folder, "emlscope", "kv.sqlite3") };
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
