/** The fields that NVD and the CVE Program write alike. */
import { type Lang, LANGS } from "../../lang.ts";
import { parseCveId } from "../record/id.ts";
import type { Cvss, Reference } from "../record/types.ts";
import { asArray, asLine, asObject, asObjects, asText, type JsonObject } from "./loose_json.ts";

export const MAX_TEXT_CHARS = 4000;
const MAX_URL_CHARS = 2048;
const MAX_NAME_CHARS = 200;
const WEB_URL = /^(?:https?|ftp):\/\/[^\s\p{Cc}]+$/iu;
const KEY_REFERENCE_TAGS = [/^(?:patch|vendor.advisory)$/i, /^(?:mitigation|third.party.advisory)$/i];
const VECTOR = /^[\w.:/]{1,250}$/;

export function readId(value: unknown): string | null {
  return typeof value === "string" ? parseCveId(value) : null;
}

/** Reads `[{lang, value}]`. Distinct texts in one language become paragraphs. */
export function readTexts(entries: readonly unknown[]): Partial<Record<Lang, string>> {
  const texts: Partial<Record<Lang, string>> = {};
  for (const wanted of LANGS) {
    const paragraphs = new Set<string>();
    for (const entry of entries) {
      const { lang, value } = asObject(entry);
      if (typeof lang !== "string" || lang.slice(0, 2).toLowerCase() !== wanted) continue;
      const text = asText(value, MAX_TEXT_CHARS);
      if (text && !isPlaceholder(text)) paragraphs.add(text);
    }
    const text = [...paragraphs].join("\n\n");
    if (text) texts[wanted] = text.length > MAX_TEXT_CHARS ? asText(text, MAX_TEXT_CHARS) : text;
  }
  return texts;
}

export function readCvss(data: unknown, version: Cvss["version"]): Cvss | null {
  const { baseScore: score, vectorString: vector } = asObject(data);
  if (typeof score !== "number" || !(score >= 0 && score <= 10)) return null;
  return { version, score, vector: typeof vector === "string" && VECTOR.test(vector) ? vector : null };
}

export function readReferences(entries: readonly JsonObject[]): Reference[] {
  const references: Reference[] = [];
  for (const entry of entries) {
    // Some URLs are published with bare spaces.
    const url = typeof entry.url === "string" ? entry.url.trim().replaceAll(" ", "%20") : "";
    if (url.length > MAX_URL_CHARS || !WEB_URL.test(url) || !url.isWellFormed()) continue;
    const name = entry.name === undefined || entry.name === url ? "" : asLine(entry.name, MAX_NAME_CHARS);
    references.push(name ? { url, name } : { url });
  }
  return references;
}

export function isExploitReference({ tags }: JsonObject): boolean {
  return asArray(tags).some((tag) => tag === "Exploit" || tag === "exploit");
}

/** The addresses of the advisories and patches, best first. They are the last references to be cut. */
export function keyReferences(entries: readonly JsonObject[]): string[] {
  return KEY_REFERENCE_TAGS.flatMap((wanted) =>
    readReferences(
      entries.filter(({ tags }) => asArray(tags).some((tag) => typeof tag === "string" && wanted.test(tag))),
    )
  ).map(({ url }) => url);
}

/** Assigners write 0.0 where they have no score, so it counts only when there is no other. */
export function firstRealScore(scores: readonly (Cvss | null)[]): Cvss | null {
  return scores.find((cvss) => cvss && cvss.score > 0) ?? scores.find(Boolean) ?? null;
}

/** Whether an SSVC decision says that a proof of concept exists. */
export function ssvcSaysPoc(decision: unknown): boolean {
  return asObjects(asObject(decision).options).some((option) => {
    const value = option.exploitation ?? option.Exploitation;
    return typeof value === "string" && value.toLowerCase() === "poc";
  });
}

/** The id that opens a text such as `CWE-79: Cross-site scripting`, in a list of one or none. */
export function readCwe(value: unknown): string[] {
  const match = typeof value === "string" && /^CWE-\d{1,5}\b/.exec(value);
  return match ? [match[0]] : [];
}

/** Tags that start with `x_` are private to their author. */
export function readTags(tags: unknown): string[] {
  return asArray(tags).map((tag) => asLine(tag, 50).toLowerCase()).filter((tag) => tag && !tag.startsWith("x_"));
}

/** Adds the products of a CVE JSON 5 `affected` list, but for those that it declares safe. */
export function addAffected(products: Set<string>, affected: unknown): void {
  for (const entry of asObjects(affected)) {
    if (isUnaffected(entry)) continue;
    const product = readName(entry.product) || readName(entry.packageName);
    if (product || !Array.isArray(entry.cpes)) addProduct(products, [readName(entry.vendor), product]);
    else addCpes(products, entry.cpes);
  }
}

/** Adds the vulnerable products of a list of CPE applicability statements. */
export function addConfigurations(products: Set<string>, configurations: unknown): void {
  for (const { nodes } of asObjects(configurations)) {
    for (const { cpeMatch } of asObjects(nodes)) {
      addCpes(products, asObjects(cpeMatch).map((match) => match.vulnerable === true && match.criteria));
    }
  }
}

function addCpes(products: Set<string>, cpes: readonly unknown[]): void {
  let previous = null;
  for (const cpe of cpes) {
    // Most lists are long runs of one product's versions.
    if (typeof cpe !== "string" || (previous && cpe.startsWith(previous))) continue;
    const match = /^cpe:(?:2\.3:|\/)[aho*]:((?:[^:\\]|\\.){0,200}):((?:[^:\\]|\\.){1,200})(:|$)/.exec(cpe);
    if (!match) continue;
    previous = match[3] ? match[0] : null;
    addProduct(products, [readCpeName(match[1]), readCpeName(match[2])]);
  }
}

function addProduct(products: Set<string>, [vendor, product]: [string, string]): void {
  const namesVendor = `${product} `.toLowerCase().startsWith(`${vendor} `.toLowerCase());
  const name = namesVendor ? product : `${vendor} ${product}`.trim();
  if (name) products.add(name);
}

export function isUnaffected({ defaultStatus, versions }: JsonObject): boolean {
  const ranges = asObjects(versions);
  if (defaultStatus !== "unaffected" && (defaultStatus !== undefined || ranges.length === 0)) return false;
  return ranges.every((range) => [range, ...asObjects(range.changes)].every(({ status }) => status === "unaffected"));
}

function readCpeName(field: string): string {
  return readName(field.replace(/\\(.)/g, "$1").replaceAll("_", " "));
}

export function readName(value: unknown): string {
  const name = asLine(value, MAX_NAME_CHARS);
  return isPlaceholder(name) ? "" : name;
}

function isPlaceholder(text: string): boolean {
  return /^(?:n[/ ]?a|unknown|unspecified|[*-])$/i.test(text);
}
