import { z } from "zod";
import type { Localized } from "../../lang.ts";
import { DamagedPolicyError } from "../../policies/mod.ts";
import { ERROR_CODES, ERROR_TYPES, type ErrorCode, ERRORS } from "./codes.ts";

const Details = z.object({
  required_scope: z.string().optional().describe("With insufficient_scope."),
  key_scopes: z.array(z.string()).optional().describe("With insufficient_scope."),
  limit: z.string().optional().describe("With invalid_eml: the hard limit passed. Treat the message as suspicious."),
  max_bytes: z.int().optional().describe("With payload_too_large."),
  part: z.enum(["database_read", "database_write", "workers"]).optional().describe("From /readyz: what fails."),
  faults: z.array(z.object({
    path: z.string().describe("Empty for the document as a whole."),
    line: z.int().nullable(),
    message: z.string(),
  })).optional().describe("With invalid_parameter, for a policy."),
});

export const ErrorSchema = z.object({
  error: z.object({
    type: z.enum(ERROR_TYPES),
    code: z.enum(ERROR_CODES),
    message: z.string().describe("In English, or in French when Accept-Language prefers it."),
    param: z.string().nullable().optional().describe("The parameter at fault."),
    details: Details.optional(),
    doc_url: z.string().optional(),
    request_id: z.string().regex(/^req_[0-9a-f]+$/),
  }),
}).meta({ id: "Error" });
export type ErrorBody = z.infer<typeof ErrorSchema>["error"];

interface ApiErrorOptions {
  /** Wording more precise than the catalogue's. */
  message?: Localized;
  param?: string;
  details?: z.infer<typeof Details>;
  headers?: Record<string, string>;
}

/** A refusal that the caller is meant to see. Its code fixes the status and the type. */
export class ApiError extends Error {
  constructor(readonly code: ErrorCode, readonly options: ApiErrorOptions = {}) {
    super((options.message ?? ERRORS[code]).en);
    this.name = "ApiError";
  }
}

/** A queue empties within moments, so the shortest wait will do. */
export function serverBusy(message?: Localized): ApiError {
  return new ApiError("server_busy", { message, headers: { "Retry-After": "1" } });
}

/** Throws what it is given, in words for the caller when trying again would not help. */
export function explainDamagedPolicy(error: unknown): never {
  if (!(error instanceof DamagedPolicyError)) throw error;
  throw new ApiError("internal_error", {
    message: {
      en: "The account's stored policy is damaged. Replace it with PUT /v1/policy, or delete it.",
      fr: "La politique enregistrée du compte est endommagée. Remplacez-la avec PUT /v1/policy, ou supprimez-la.",
    },
  });
}
