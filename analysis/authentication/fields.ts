import { MAX_HOST_LENGTH, normalizeHost, type Omissions, truncate } from "../common/mod.ts";
import type { HeaderBlock, HeaderField } from "../message/mod.ts";

/** Of one name. An ARC chain holds 50 sets at most (RFC 8617 §4.2.1), and the others are fewer. */
const MAX_FIELDS = 50;
/** Several times the longest that receivers write. */
const MAX_FIELD_LENGTH = 16_384;

/** The newest headers of one lower-case name, within the limits. */
export type FieldReader = (key: string) => HeaderField[];

export function boundedFields(headers: HeaderBlock, omissions: Omissions): FieldReader {
  return (key) => {
    const all = headers.all(key);
    if (!all.length) return [];
    const kept = all.slice(0, MAX_FIELDS);
    if (kept.length === all.length && kept.every(({ value }) => value.length <= MAX_FIELD_LENGTH)) return kept;
    omissions.add({
      what: {
        en: `${key} headers beyond ${MAX_FIELDS}, or beyond ${MAX_FIELD_LENGTH} characters`,
        fr: `En-têtes ${key} au-delà de ${MAX_FIELDS}, ou de ${MAX_FIELD_LENGTH} caractères`,
      },
      excessive: true,
    });
    return kept.map((field) => ({ ...field, value: field.value.slice(0, MAX_FIELD_LENGTH) }));
  };
}

/** Reads `name=value; …` (RFC 6376 §3.2). Names are in lower case, and the first of a name wins. */
export function parseTags(value: string, separator = "="): Map<string, string> {
  const tags = new Map<string, string>();
  if (!value) return tags;
  for (const tag of value.split(";")) {
    const at = tag.indexOf(separator);
    const name = tag.slice(0, at).trim().toLowerCase();
    if (at > 0 && !tags.has(name)) tags.set(name, tag.slice(at + 1).trim());
  }
  return tags;
}

/** The domain in a value that may be a domain, an address, `<address>` or a placeholder for none. */
export function domainIn(value: string | null | undefined): string | null {
  if (!value) return null;
  const name = value.slice(value.lastIndexOf("@") + 1).replace(/[<>",\s]/g, "");
  const domain = name && normalizeHost(truncate(name, MAX_HOST_LENGTH));
  return domain && domain !== "none" ? domain : null;
}
