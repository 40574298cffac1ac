/** How the key routes show a key, and word their refusals. */
import { z } from "zod";
import { keyState, type SecretError, type UsedKey } from "../../access/mod.ts";
import { ApiError } from "../errors/api_error.ts";

export const Key = z.object({
  object: z.literal("api_key"),
  prefix: z.string().length(7),
  name: z.string(),
  scopes: z.array(z.string()),
  state: z.enum(["active", "revoked", "expired"]),
  created_at: z.string(),
  expires_at: z.string().nullable(),
  revoked_at: z.string().nullable(),
  per_minute: z.int(),
  per_day: z.int(),
  created_by: z.string().nullable().describe("The prefix of the key that made it, or null for the command line."),
  rotated_at: z.string().nullable().describe("When its secret was last replaced."),
  last_used_at: z.string().nullable().describe("Its own last counted call, not those of the keys below it."),
  calls_today: z.int().describe("Its own counted calls this UTC day."),
  quota_used_today: z.int().describe("What it and the keys below it have spent of its per_day."),
}).meta({ id: "Key" });
export type Key = z.infer<typeof Key>;

export const KeyPath = z.object({ prefix: z.string().regex(/^[a-z0-9]{7}$/).describe("The 7 characters after ems_.") });

export function presentKey(key: UsedKey, now: Date): Key {
  return {
    object: "api_key",
    prefix: key.prefix,
    name: key.name,
    scopes: key.scopes,
    state: keyState(key, now),
    created_at: key.createdAt.toISOString(),
    expires_at: key.expiresAt?.toISOString() ?? null,
    revoked_at: key.revokedAt?.toISOString() ?? null,
    per_minute: key.perMinute,
    per_day: key.perDay,
    created_by: key.makers?.[0] ?? null,
    rotated_at: key.rotatedAt?.toISOString() ?? null,
    last_used_at: key.lastUsedAt?.toISOString() ?? null,
    calls_today: key.callsToday,
    quota_used_today: key.quotaUsedToday,
  };
}

export const NO_SUCH_KEY = {
  en: "The account has no key with this prefix.",
  fr: "Le compte n'a aucune clé avec ce préfixe.",
};

export function noSuchKey(): ApiError {
  return new ApiError("route_not_found", { message: NO_SUCH_KEY });
}

const SECRET_CODES = {
  old_secret: "insufficient_scope",
  not_below: "insufficient_scope",
  caller_ended: "revoked_api_key",
  ended: "invalid_parameter",
  overtaken: "precondition_failed",
} as const;

export function explainRefusal({ kind, reason }: SecretError): ApiError {
  return new ApiError(SECRET_CODES[kind], { message: reason, param: kind === "ended" ? "prefix" : undefined });
}
