import { ApiError } from "../errors/api_error.ts";
import { readBodyUpTo } from "../upload/body.ts";
import type { Ticket } from "../upload/uploads.ts";
import { parseHeaderValue } from "./header_value.ts";
import { parseJsonObject } from "./json_body.ts";

const MAX_BYTES = 8 * 1024;

export const SMALL_JSON_ERRORS = [
  "unsupported_media_type",
  "payload_too_large",
  "empty_body",
  "invalid_json",
  "server_busy",
] as const;

/** Reads a body that holds a few settings, within the time and room of any upload. */
export async function readSmallJson(
  request: Request,
  ticket: Ticket,
  maxBytes = MAX_BYTES,
): Promise<Record<string, unknown>> {
  requireJson(request);
  return parseJsonObject(await readBodyUpTo(request, { ticket, maxBytes, copies: 2 }));
}

/** As `readSmallJson`, but a body that is absent or empty, of whatever type, holds no settings. */
export async function readOptionalJson(request: Request, ticket: Ticket): Promise<Record<string, unknown>> {
  const bytes = await readBodyUpTo(request, { ticket, maxBytes: MAX_BYTES, copies: 2 });
  if (bytes.length === 0) return {};
  requireJson(request);
  return parseJsonObject(bytes);
}

function requireJson(request: Request): void {
  if (parseHeaderValue(request.headers.get("content-type") ?? "").value !== "application/json") {
    throw new ApiError("unsupported_media_type", {
      message: { en: "Content-Type must be application/json.", fr: "Content-Type doit être application/json." },
    });
  }
}
