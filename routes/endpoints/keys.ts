import { z } from "zod";
import { type ApiKey, GrantError, keyState, MAX_NAME_LENGTH, SCOPES } from "../../access/mod.ts";
import { DAY_MS } from "../../time.ts";
import { ApiError } from "../errors/api_error.ts";
import { parseParameters } from "../http/parameters.ts";
import { json } from "../http/reply.ts";
import { readSmallJson, SMALL_JSON_ERRORS } from "../http/small_json.ts";
import { defineRoute, type Route, shareOf } from "../route.ts";

const MAX_LIFE_DAYS = 36_500;

const Key = z.object({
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
}).meta({ id: "Key" });

const KeyRequest = z.object({
  // deno-lint-ignore no-control-regex
  name: z.string().trim().min(1).max(MAX_NAME_LENGTH).regex(/^[^\x00-\x1f\x7f-\x9f]*$/).describe(
    "No control characters.",
  ),
  scopes: z.array(z.enum(SCOPES)).min(1).describe("Among the caller's own."),
  expires_at: z.iso.datetime({ offset: true }).nullish().describe(
    "By default, and at the latest, the caller's expiry.",
  ),
  expires_in_days: z.int().min(1).max(MAX_LIFE_DAYS).nullish().describe("In place of expires_at."),
  per_minute: z.int().min(1).optional().describe("At most the caller's own."),
  per_day: z.int().min(1).optional().describe("At most the caller's own."),
});

const listKeys = defineRoute({
  operationId: "listKeys",
  method: "GET",
  path: "/v1/keys",
  auth: "keys:manage",
  summary: "List the account's keys",
  response: {
    description: "Oldest first, revoked and expired ones included.",
    schema: z.object({ object: z.literal("list"), data: z.array(Key) }).meta({ id: "KeyList" }),
  },
  async handle({ caller }, { access, now }) {
    const keys = await access.keys.list(caller.key.account);
    return json({ object: "list", data: keys.map((key) => present(key, now())) });
  },
});

const createKey = defineRoute({
  operationId: "createKey",
  method: "POST",
  path: "/v1/keys",
  auth: "keys:manage",
  summary: "Create a key, whose calls also count against the caller",
  bodies: { "application/json": KeyRequest },
  response: {
    status: 201,
    description: "The new key.",
    schema: Key.extend({ key: z.string().describe("The secret, shown this once.") }).meta({ id: "IssuedKey" }),
  },
  errors: [...SMALL_JSON_ERRORS, "invalid_parameter"],
  async handle({ arrivedAtMs, request, caller }, { access, uploads, now }) {
    using ticket = uploads.open(shareOf(caller), arrivedAtMs);
    const body = parseParameters(KeyRequest, await readSmallJson(request, ticket));
    const { name, scopes, per_minute: perMinute, per_day: perDay } = body;
    const expiresAt = expiryOf(body, now());
    try {
      const { key, token } = await access.keys.grant(caller.key, { name, scopes, expiresAt, perMinute, perDay });
      return json({ ...present(key, now()), key: token }, 201);
    } catch (error) {
      if (!(error instanceof GrantError)) throw error;
      const expiry = body.expires_in_days ? "expires_in_days" : "expires_at";
      const params = { name: "name", scopes: "scopes", perMinute: "per_minute", perDay: "per_day", expiresAt: expiry };
      throw new ApiError("invalid_parameter", {
        param: error.field ? params[error.field] : undefined,
        message: error.reason,
      });
    }
  },
});

const revokeKey = defineRoute({
  operationId: "revokeKey",
  method: "DELETE",
  path: "/v1/keys/{prefix}",
  auth: "keys:manage",
  summary: "Revoke a key and every key that descends from it",
  params: z.object({ prefix: z.string().regex(/^[a-z0-9]{7}$/).describe("The 7 characters after ems_.") }),
  response: { description: "The revoked key. Revoking again keeps the first date.", schema: Key },
  errors: ["route_not_found"],
  async handle({ caller, params }, { access, now }) {
    const known = (await access.keys.list(caller.key.account)).find(({ prefix }) => prefix === params.prefix);
    const key = known?.revokedAt === null ? await access.keys.revoke(known.prefix) : known;
    if (key) return json(present(key, now()));
    throw new ApiError("route_not_found", {
      message: { en: "The account has no key with this prefix.", fr: "Le compte n'a aucune clé avec ce préfixe." },
    });
  },
});

export const KEY_ROUTES: readonly Route[] = [listKeys, createKey, revokeKey];

function expiryOf({ expires_at: at, expires_in_days: days }: z.infer<typeof KeyRequest>, now: Date): Date | undefined {
  if (!days) return at ? new Date(at) : undefined;
  if (!at) return new Date(now.getTime() + days * DAY_MS);
  throw new ApiError("invalid_parameter", {
    param: "expires_in_days",
    message: {
      en: "Give expires_at or expires_in_days, not both.",
      fr: "Donnez expires_at ou expires_in_days, pas les deux.",
    },
  });
}

function present(key: ApiKey, now: Date): z.infer<typeof Key> {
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
  };
}
