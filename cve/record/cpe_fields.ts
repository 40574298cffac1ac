const PREFIX = /^cpe:(?:2\.3:|(\/))(?=[aho*]:)/i;
/** A field runs to the next colon that is not escaped (NISTIR 7695 §6.2). */
const FIELD = /:((?:\\.|[^\\:])*)/g;

interface CpeFields {
  isUri: boolean;
  /** The part, vendor, product, version, update and so on, as written. */
  raw: string[];
  /** The same without their escapes. Empty for any (`*`) and for none (`-`). */
  values: string[];
}

/** Splits a CPE 2.3 string, or the older URI, whose fields go through `decodeUri`. Null when it is neither. */
export function splitCpe(text: string, decodeUri: (field: string) => string): CpeFields | null {
  const prefix = PREFIX.exec(text);
  if (!prefix) return null;
  const isUri = prefix[1] !== undefined, rest = text.slice(prefix[0].length), isEscaped = rest.includes("\\");
  const raw = isEscaped ? Array.from(`:${rest}`.matchAll(FIELD), ([, field]) => field) : rest.split(":");
  const values = raw.map((field) => {
    if (field === "*" || field === "-") return "";
    if (isUri) return decodeUri(field);
    return isEscaped ? field.replace(/\\(.)/g, "$1") : field;
  });
  return { isUri, raw, values };
}
