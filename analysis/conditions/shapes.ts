/** The types of a condition's values. Any of them can be null, as in the API. */
import { Fault } from "./meter.ts";

/** `null` is also the type of an empty list's items: it agrees with every other. */
export type Scalar = "string" | "int" | "double" | "bool" | "timestamp" | "duration" | "null";
export type Type = Scalar | { list: Type } | { map: Type } | { fields: Readonly<Record<string, Type>> };

const string = "string", int = "int", bool = "bool";
const strings: Type = { list: string };
const object = (fields: Record<string, Type>): Type => ({ fields });
const objects = (fields: Record<string, Type>): Type => ({ list: object(fields) });

const address = object({ name: string, address: string });
const CHECK = { result: string, reason: string, domain: string } as const;

/** As in the API's schema, which a worker cannot load. A test keeps the two alike. */
export const VARIABLES = {
  message: object({
    subject: string,
    date: string,
    message_id: string,
    mailer: string,
    from: address,
    reply_to: address,
    return_path: string,
    to: { list: address },
    cc: { list: address },
  }),
  authentication: object({
    receiver: string,
    arc: bool,
    spf: object({ result: string, domain: string, aligned: bool }),
    dkim: object({
      result: string,
      domain: string,
      aligned: bool,
      signatures: objects({ domain: string, selector: string, algorithm: string, aligned: bool }),
    }),
    dmarc: object({ result: string, policy: string, header_from: string }),
    identities: objects({ role: string, address: string, domain: string, aligned: bool }),
    verified: object({
      spf: object(CHECK),
      dkim: object(CHECK),
      dmarc: object({ ...CHECK, policy: string }),
      arc: object(CHECK),
    }),
  }),
  links: objects({
    url: string,
    url_defanged: string,
    host: string,
    base_domain: string,
    scheme: string,
    sources: strings,
    displayed_texts: strings,
    hidden_destination: string,
    flags: strings,
    risk: string,
    occurrences: int,
    found_in: string,
  }),
  attachments: objects({
    filename: string,
    content_type: string,
    size: int,
    inline: bool,
    md5: string,
    sha1: string,
    sha256: string,
    dangerous: bool,
    double_extension: bool,
    detected_type: string,
    entries: objects({
      name: string,
      size: int,
      encrypted: bool,
      detected_type: string,
      sha256: string,
      dangerous: bool,
    }),
    findings: objects({ kind: string, detail: string, file: string }),
  }),
  routing: object({
    origin_ip: string,
    connecting_ip: string,
    hop_count: int,
    total_seconds: int,
    anomalies: int,
    hops: objects({
      index: int,
      from_host: string,
      from_reverse_dns: string,
      ip: string,
      ip_public: bool,
      by_host: string,
      protocol: string,
      tls: bool,
      date: string,
      delay_seconds: int,
      anomaly: string,
    }),
  }),
  intents: objects({ intent: string, confidence: "double", quote: string, source: string }),
  headers: objects({ name: string, value: string }),
  text: string,
  observations: strings,
} as const satisfies Record<string, Type>;

export function nameOf(type: Type): string {
  if (typeof type === "string") return type;
  return "list" in type ? `list<${nameOf(type.list)}>` : "map" in type ? `map<${nameOf(type.map)}>` : "object";
}

export function isNumber(type: Type): boolean {
  return type === "int" || type === "double";
}

/** The type of a list's items, or null for what is no list. */
export function itemsOf(type: Type): Type | null {
  return typeof type === "object" && "list" in type ? type.list : null;
}

/** The type of a map's values, or null for what is no map. Keys are strings. */
export function valuesOf(type: Type): Type | null {
  return typeof type === "object" && "map" in type ? type.map : null;
}

/** The type that holds the values of both. */
export function unify(a: Type, b: Type): Type {
  if (a === b || b === "null") return a;
  if (a === "null") return b;
  if (isNumber(a) && isNumber(b)) return "double";
  if (itemsOf(a) && itemsOf(b)) return { list: unify(itemsOf(a)!, itemsOf(b)!) };
  if (valuesOf(a) && valuesOf(b)) return { map: unify(valuesOf(a)!, valuesOf(b)!) };
  throw new Fault(`${nameOf(a)} and ${nameOf(b)} are different types`);
}
