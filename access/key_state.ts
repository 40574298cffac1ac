import type { ApiKey } from "./types.ts";

export function keyState(key: ApiKey, now: Date): "active" | "revoked" | "expired" {
  if (key.revokedAt !== null) return "revoked";
  return key.expiresAt !== null && key.expiresAt <= now ? "expired" : "active";
}

/** Those of an account's keys, as they are stored, that worked until `prefix` was revoked and ended for that reason. */
export function endedBy(prefix: string, keys: readonly ApiKey[]): ApiKey[] {
  const revocations = new Map(keys.map((key) => [key.prefix, key.revokedAt]));
  const revokedAt = revocations.get(prefix);
  if (!revokedAt) return [];
  const wasRevokedBefore = (other: string) => other !== prefix && (revocations.get(other) ?? Infinity) <= revokedAt;
  return keys
    .filter((key) => key.makers?.includes(prefix) && ![key.prefix, ...key.makers].some(wasRevokedBefore))
    .filter(({ expiresAt }) => expiresAt === null || expiresAt > revokedAt)
    .map((key) => ({ ...key, revokedAt }));
}
