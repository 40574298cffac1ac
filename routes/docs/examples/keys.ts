import type { Example } from "../../route.ts";

const KEY = {
  object: "api_key",
  prefix: "k4x9q2m",
  name: "example",
  scopes: ["eml:analyze"],
  state: "active",
  created_at: "2026-10-01T12:00:00.000Z",
  expires_at: "2026-10-02T12:00:00.000Z",
  revoked_at: null,
  per_minute: 60,
  per_day: 1000,
  created_by: "a7c3n8w",
  rotated_at: null,
  last_used_at: null,
  calls_today: 0,
  quota_used_today: 0,
};
const SECRET = `ems_${KEY.prefix}_…`;
const LATER = "2026-10-01T12:05:00.000Z";

/** Revoking and rotating make a key of their own first, so that no key in use is touched. */
export const KEY_EXAMPLES = {
  me: {
    answer: {
      object: "api_key",
      prefix: KEY.prefix,
      name: KEY.name,
      scopes: KEY.scopes,
      expires_at: KEY.expires_at,
      rate_limits: {
        per_minute: { limit: 60, remaining: 59, reset: 1790856060 },
        per_day: { limit: 1000, remaining: 999, reset: 1790899200 },
      },
    },
  },
  list: { answer: { object: "list", data: [KEY] } },
  create: {
    body: { mediaType: "application/json", value: { name: KEY.name, scopes: KEY.scopes, expires_in_days: 1 } },
    answer: { ...KEY, key: SECRET },
  },
  revoke: { paramsFrom: "createKey", answer: { ...KEY, state: "revoked", revoked_at: LATER, also_revoked: [] } },
  rotate: {
    paramsFrom: "createKey",
    body: { mediaType: "application/json", value: { overlap_seconds: 600 } },
    answer: { ...KEY, rotated_at: LATER, key: SECRET, overlap_ends_at: "2026-10-01T12:15:00.000Z" },
  },
} satisfies Record<string, Example>;
