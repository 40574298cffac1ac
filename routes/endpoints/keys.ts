import { z } from "zod";
import {
  DEFAULT_OVERLAP_SECONDS,
  GrantError,
  MAX_NAME_LENGTH,
  MAX_OVERLAP_SECONDS,
  SCOPES,
  SecretError,
  UNUSED,
} from "../../access/mod.ts";
import { DAY_MS } from "../../time.ts";
import { KEY_EXAMPLES } from "../docs/examples/keys.ts";
import { ApiError } from "../errors/api_error.ts";
import { parseParameters } from "../http/parameters.ts";
import { json } from "../http/reply.ts";
import { readOptionalJson, readSmallJson, SMALL_JSON_ERRORS } from "../http/small_json.ts";
import { type Caller, defineRoute, type Route, shareOf } from "../route.ts";
import { explainRefusal, Key, KeyPath, NO_SUCH_KEY, noSuchKey, presentKey } from "./key_view.ts";

const MAX_LIFE_DAYS = 36_500;
const OLD_SECRET = "was sent with a secret that has been replaced";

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

const RotationRequest = z.object({
  overlap_seconds: z.int().min(0).max(MAX_OVERLAP_SECONDS).default(DEFAULT_OVERLAP_SECONDS).describe(
    "How long the old secret still works.",
  ),
});

const IssuedKey = Key.extend({ key: z.string().describe("The secret, shown this once.") }).meta({ id: "IssuedKey" });

const listKeys = defineRoute({
  operationId: "listKeys",
  method: "GET",
  path: "/v1/keys",
  auth: "keys:manage",
  waiver: "reserve",
  summary: "List the account's keys",
  response: {
    description: "Oldest first, revoked and expired ones included.",
    schema: z.object({ object: z.literal("list"), data: z.array(Key) }).meta({ id: "KeyList" }),
  },
  example: KEY_EXAMPLES.list,
  async handle({ caller }, { access, now }) {
    const keys = await access.keys.withUse(await access.keys.list(caller.key.account));
    return json({ object: "list", data: keys.map((key) => presentKey(key, now())) });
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
    schema: IssuedKey,
  },
  errors: [...SMALL_JSON_ERRORS, "invalid_parameter"],
  errorTexts: { insufficient_scope: `The key lacks keys:manage, or ${OLD_SECRET}.` },
  example: KEY_EXAMPLES.create,
  async handle({ arrivedAtMs, request, caller }, { access, uploads, now }) {
    requireCurrentSecret(caller);
    using ticket = uploads.open(shareOf(caller), arrivedAtMs);
    const body = parseParameters(KeyRequest, await readSmallJson(request, ticket));
    const { name, scopes, per_minute: perMinute, per_day: perDay } = body;
    const expiresAt = expiryOf(body, now());
    try {
      const { key, token } = await access.keys.grant(caller.key, { name, scopes, expiresAt, perMinute, perDay });
      return json({ ...presentKey({ ...key, ...UNUSED }, now()), key: token }, 201);
    } catch (error) {
      if (error instanceof SecretError) throw explainRefusal(error);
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
  waiver: "reserve",
  summary: "Revoke a key and every key that descends from it",
  params: KeyPath,
  response: {
    description: "The revoked key. Revoking again keeps the first date.",
    schema: Key.extend({ also_revoked: z.array(Key).describe("The keys below it that worked until then.") }).meta({
      id: "RevokedKey",
    }),
  },
  errors: ["route_not_found"],
  errorTexts: { route_not_found: NO_SUCH_KEY.en },
  example: KEY_EXAMPLES.revoke,
  async handle({ caller, params }, { access, now }) {
    const known = (await access.keys.list(caller.key.account)).find(({ prefix }) => prefix === params.prefix);
    const key = known?.revokedAt === null ? await access.keys.revoke(known.prefix) : known;
    if (!key) throw noSuchKey();
    const keys = await access.keys.withUse([key, ...await access.keys.revokedWith(key)]);
    const [revoked, ...others] = keys.map((each) => presentKey(each, now()));
    return json({ ...revoked, also_revoked: others });
  },
});

const rotateKey = defineRoute({
  operationId: "rotateKey",
  method: "POST",
  path: "/v1/keys/{prefix}/rotate",
  auth: "keys:manage",
  summary: "Give a new secret to the caller or to a key that descends from it",
  params: KeyPath,
  bodies: { "application/json": RotationRequest },
  hasOptionalBody: true,
  response: {
    description: "The same key, with its new secret.",
    schema: IssuedKey.extend({ overlap_ends_at: z.string().describe("When the old secret stops working.") }).meta({
      id: "RotatedKey",
    }),
  },
  errors: [...SMALL_JSON_ERRORS, "route_not_found", "precondition_failed"],
  errorTexts: {
    route_not_found: NO_SUCH_KEY.en,
    insufficient_scope: `The key lacks keys:manage, is neither this one nor above it, or ${OLD_SECRET}.`,
    precondition_failed: "Another rotation of this key came first, and this one changed nothing.",
  },
  example: KEY_EXAMPLES.rotate,
  async handle({ arrivedAtMs, request, caller, params }, { access, uploads, now }) {
    requireCurrentSecret(caller);
    using ticket = uploads.open(shareOf(caller), arrivedAtMs);
    const { overlap_seconds: overlapSeconds } = parseParameters(
      RotationRequest,
      await readOptionalJson(request, ticket),
    );
    const rotated = await access.keys.rotate(params.prefix, { overlapSeconds, by: caller.key }).catch((error) => {
      throw error instanceof SecretError ? explainRefusal(error) : error;
    });
    if (!rotated) throw noSuchKey();
    const { key, token, overlapEndsAt } = rotated;
    return json({ ...presentKey(key, now()), key: token, overlap_ends_at: overlapEndsAt.toISOString() });
  },
});

export const KEY_ROUTES: readonly Route[] = [listKeys, createKey, revokeKey, rotateKey];

/** Any secret that a replaced one obtained would outlive its overlap. */
function requireCurrentSecret({ hasOldSecret }: Caller): void {
  if (hasOldSecret) throw explainRefusal(new SecretError("old_secret"));
}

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
