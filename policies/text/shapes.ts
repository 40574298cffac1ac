/** The forms that every part of a policy may take, and the wording of zod's own issues. */
import { z } from "zod";
import type { Localized } from "../../lang.ts";
import { nearest, type Path } from "./faults.ts";
import { MAX_LISTED_FAULTS } from "./limits.ts";

/** A fault whose wording waits until it is known to be listed. */
export interface Finding {
  path: Path;
  explain: () => Localized;
}

/** The schemas that also take null or one item, which the JSON Schema has to say. */
export const LISTS = new WeakSet<z.core.$ZodType>();

export function reject(context: z.core.ParsePayload, explain: () => Localized, path: Path = []): never {
  context.issues.push({ code: "custom", input: context.value, path: [...path], params: { explain } });
  return z.NEVER;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isBlank(value: unknown): boolean {
  return value === null || value === undefined || (typeof value === "string" && value.trim() === "");
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : isBlank(value) ? [] : [value];
}

/** Blank items and repeated texts are dropped. The length is checked first, which bounds the issues. */
export function list<T>(item: z.ZodType<T>, max: number): z.ZodType<T[]> {
  const array = z.array(item.nullable()).meta({ maxItems: max });
  LISTS.add(array);
  return z.preprocess((value, context) => {
    const items = asList(value);
    if (items.length <= max) return items.map((each) => isBlank(each) ? null : each);
    return reject(context, () => ({
      en: `At most ${max} entries are allowed, and there are ${items.length}.`,
      fr: `${max} entrées au plus sont permises, et il y en a ${items.length}.`,
    }));
  }, array).transform((items) => [...new Set(items)].filter((each) => each !== null)).prefault([]);
}

/** Nothing, in any of its spellings, is the empty mapping. */
export function optionalMapping<T>(mapping: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((value) => asList(value).length === 0 ? {} : value, mapping.meta({ type: ["object", "null"] }))
    .prefault({});
}

/** One line of text for people to read. */
export function line(maxLength: number): z.ZodType<string> {
  return z.string().meta({ minLength: 1, maxLength }).transform((written, context) => {
    const text = written.trim().replace(/\s+/g, " ").normalize();
    if (text && text.length <= maxLength && !/[\p{Cc}\p{Cs}]/u.test(text)) return text;
    return reject(context, () => ({
      en: `Expected 1 to ${maxLength} characters, with no control character.`,
      fr: `Il faut de 1 à ${maxLength} caractères, sans caractère de contrôle.`,
    }));
  });
}

const REQUIRED: Localized = { en: "A value is required.", fr: "Une valeur est requise." };
const NOT_TEXT: Localized = {
  en: "Expected one value, not a list or a mapping. Quote a text that holds a colon or brackets.",
  fr: "Il faut une seule valeur, pas une liste ni une table. Mettez entre guillemets un texte qui contient : ou [ ].",
};

/** Only zod's error map sees which schema raised an issue, and so which keys it knows. */
export function parseValue<T>(schema: z.ZodType<T>, value: unknown): { data?: T; findings: Finding[] } {
  const findings: Finding[] = [];
  const error = (issue: z.core.$ZodRawIssue) => {
    if (findings.length <= MAX_LISTED_FAULTS) findings.push(...findingsOf(issue));
    return "";
  };
  try {
    return { data: schema.parse(value, { error }), findings };
  } catch (thrown) {
    if (thrown instanceof z.ZodError) return { findings };
    throw thrown;
  }
}

function findingsOf(issue: z.core.$ZodRawIssue): Finding[] {
  const path = issue.path ?? [];
  if (issue.code === "custom") return [{ path, explain: issue.params!.explain }];
  const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : null;
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ path: [...path, key], explain: () => unknownKey(nearest(key, known!)) }));
  }
  const isMappingDue = issue.code === "invalid_type" && ["object", "record"].includes(issue.expected);
  return [{ path, explain: () => isBlank(issue.input) ? REQUIRED : isMappingDue ? notMapping(known) : NOT_TEXT }];
}

function unknownKey(near: string): Localized {
  return { en: `Unknown key. The nearest is "${near}".`, fr: `Clé inconnue. La plus proche est "${near}".` };
}

function notMapping(known: string[] | null): Localized {
  const keys = known ? ` (${known.join(", ")})` : "";
  return { en: `Expected keys${keys} with their values.`, fr: `Il faut des clés${keys} avec leurs valeurs.` };
}
