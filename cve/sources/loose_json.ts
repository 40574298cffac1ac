/** Readers for JSON of unknown shape. A value of the wrong type counts as absent. */

export type JsonObject = Readonly<Record<string, unknown>>;

const NO_FIELDS: JsonObject = Object.freeze({});
// deno-lint-ignore no-control-regex
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;
const TIME = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : NO_FIELDS;
}

export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asObjects(value: unknown): readonly JsonObject[] {
  return asArray(value).filter(isObject);
}

/** Trimmed and without control characters, but for tabs and line feeds. An ellipsis marks a cut. */
export function asText(value: unknown, maxChars: number): string {
  if (typeof value !== "string") return "";
  const text = value.replace(CONTROLS, "").trim();
  return (text.length > maxChars ? `${text.slice(0, maxChars - 1)}…` : text).toWellFormed();
}

export function asLine(value: unknown, maxChars: number): string {
  return asText(value, maxChars).replace(/\s{2,}|[^\S ]/g, " ");
}

/** Epoch milliseconds. A time without a zone is UTC. */
export function asTime(value: unknown): number | null {
  const match = typeof value === "string" && TIME.exec(value);
  const time = match ? Date.parse(`${match[1]}T${match[2] ?? "00:00"}${match[3] ?? "Z"}`) : NaN;
  return Number.isNaN(time) ? null : time;
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
