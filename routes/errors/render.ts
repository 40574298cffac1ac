import type { z } from "zod";
import { ERRORS_PATH } from "../docs/paths.ts";
import { preferredLanguage } from "../http/language.ts";
import { json, type Reply } from "../http/reply.ts";
import { ApiError, type ErrorSchema } from "./api_error.ts";
import { ERRORS } from "./codes.ts";

/** Turns anything thrown into the error envelope. */
export function renderError(
  thrown: unknown,
  { id, request, origin }: { id: string; request: Request; origin: string },
): Reply {
  const { code, options } = thrown instanceof ApiError ? thrown : new ApiError("internal_error");
  const { status, type } = ERRORS[code];
  const lang = preferredLanguage(request.headers.get("accept-language"));

  const envelope: z.infer<typeof ErrorSchema> = {
    error: {
      type,
      code,
      message: (options.message ?? ERRORS[code])[lang],
      param: options.param ?? null,
      details: options.details,
      doc_url: `${origin}${ERRORS_PATH}#${code}`,
      request_id: id,
    },
  };
  const reply = json(envelope, status);
  const headers = {
    ...reply.headers,
    "Cache-Control": "no-store",
    "Content-Language": lang,
    ...status === 401 && { "WWW-Authenticate": "Bearer" },
    ...options.headers,
  };
  return { ...reply, headers };
}
