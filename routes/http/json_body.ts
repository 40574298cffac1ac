import { ApiError } from "../errors/api_error.ts";

/** Megabytes of `[{},{},…]` would hold the main thread for seconds. Text inside strings is cheap and does not count. */
const MAX_STRUCTURE_CHARS = 64 * 1024;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Parses a JSON object, with or without a byte-order mark. */
export function parseJsonObject(bytes: Uint8Array): Record<string, unknown> {
  let value: unknown;
  try {
    const text = utf8.decode(bytes);
    checkStructureSize(text);
    value = JSON.parse(text);
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError("invalid_json");
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new ApiError("invalid_json", {
      message: { en: "The JSON body must be an object.", fr: "Le corps JSON doit être un objet." },
    });
  }
  return value as Record<string, unknown>;
}

function checkStructureSize(text: string): void {
  let outside = 0;
  for (let at = 0; at < text.length; at = text[at] === '"' ? endOfString(text, at) : at + 1) {
    if (++outside <= MAX_STRUCTURE_CHARS) continue;
    throw new ApiError("invalid_json", {
      message: {
        en: `The JSON body has more than ${MAX_STRUCTURE_CHARS} characters outside its strings.`,
        fr: `Le corps JSON compte plus de ${MAX_STRUCTURE_CHARS} caractères hors de ses chaînes.`,
      },
    });
  }
}

function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}
