import { z } from "zod";
import { type Lang, LANGS } from "../../lang.ts";
import { ApiError } from "../errors/api_error.ts";

export const langParameter = z.enum(LANGS);

/** A list written `a,b`, or as a repeated parameter, or both. */
export function commaList<const T extends readonly string[]>(values: T) {
  return listOf(z.array(z.enum(values)));
}

/** The same, for any array schema. */
export function listOf<List extends z.ZodArray>(list: List) {
  return z.preprocess((input: string | string[]) => {
    const items = [input].flat().flatMap((item) => item.split(",")).map((item) => item.trim());
    return [...new Set(items.filter(Boolean))];
  }, list);
}

const BOOLEANS = new Map([["true", true], ["1", true], ["false", false], ["0", false]]);

export const booleanParameter = z.preprocess(
  (input) => typeof input === "string" ? BOOLEANS.get(input.toLowerCase()) ?? input : input,
  z.boolean(),
);

/** Decimal digits only: `Number` alone would take `1e2` and `0x10`. */
export function integerParameter(min: number, max: number) {
  return z.preprocess(
    (input) => typeof input === "string" && /^-?\d+$/.test(input) ? Number(input) : input,
    z.int().min(min).max(max),
  );
}

/** A day or a timestamp, in UTC unless it says otherwise. A space is an offset's "+" that was not escaped. */
export const momentParameter = z.preprocess(
  (input) => typeof input === "string" ? input.replace(/ (?=\d\d:\d\d$)(?<=T.* )/, "+") : input,
  z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]),
).transform((text) => new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text));

/** Validates named values, and throws `invalid_parameter` naming the first bad one. */
export function parseParameters<S extends z.ZodObject>(schema: S, input: Record<string, unknown>): z.output<S> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const param = String(result.error.issues[0].path[0]);
  const reason = (lang: Lang) =>
    schema.safeParse(input, { error: z.locales[lang]().localeError }).error?.issues[0].message;
  throw new ApiError("invalid_parameter", {
    param,
    message: {
      en: `Bad value for "${param}". ${reason("en")}.`,
      fr: `Valeur incorrecte pour « ${param} ». ${reason("fr")}.`,
    },
  });
}

/**
 * Validates a query or a form. An empty value counts as absent. A name repeated with different values becomes an
 * array, which only a list accepts.
 */
export function parseFields<S extends z.ZodObject>(schema: S, fields: Pick<URLSearchParams, "getAll">): z.output<S> {
  const input: Record<string, string | string[]> = {};
  for (const name in schema.shape) {
    const values = [...new Set(fields.getAll(name))].filter(Boolean);
    if (values.length > 0) input[name] = values.length === 1 ? values[0] : values;
  }
  return parseParameters(schema, input);
}

const MAX_QUOTED_NAME = 60;

/** The names in a query that neither the schema nor every route knows. */
export function unknownNames(query: URLSearchParams, schema?: z.ZodObject): string[] {
  const names = [...new Set(query.keys())].filter((name) =>
    name !== "lang" && !Object.hasOwn(schema?.shape ?? {}, name)
  );
  return names.map((name) => name.slice(0, MAX_QUOTED_NAME));
}

export function refuseUnknown(query: URLSearchParams, schema?: z.ZodObject): void {
  const [param] = unknownNames(query, schema);
  if (param === undefined) return;
  throw new ApiError("invalid_parameter", {
    param,
    message: { en: `Unknown parameter "${param}".`, fr: `Paramètre inconnu « ${param} ».` },
  });
}
