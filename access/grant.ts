/** What one key may give to another. */
import type { Localized } from "../lang.ts";
import { DEFAULT_PER_DAY, DEFAULT_PER_MINUTE, draftKey, type NewKey } from "./key_request.ts";
import type { ApiKey } from "./types.ts";

/** A call's commit checks the account, and a record and counters for the key and each maker. KV allows 10 checks. */
export const MAX_MAKERS = 3;
const MAX_ACCOUNT_KEYS = 200;

export type Grant = Omit<NewKey, "account">;

export class GrantError extends Error {
  constructor(readonly field: keyof Grant | null, readonly reason: Localized) {
    super(reason.en);
    this.name = "GrantError";
  }
}

/** Fills in the defaults, capped to the maker's own, and refuses anything beyond them. */
export function draftGrant(request: Grant, { maker, now }: { maker: ApiKey; now: Date }): Omit<ApiKey, "prefix"> {
  const makers = [maker.prefix, ...maker.makers ?? []];
  if (makers.length > MAX_MAKERS) {
    throw new GrantError(null, {
      en: `This key has ${MAX_MAKERS} makers above it and cannot make keys. Use one of them.`,
      fr: `Cette clé descend de ${MAX_MAKERS} autres et ne peut pas en créer. Utilisez l'une d'elles.`,
    });
  }
  const lacking = request.scopes.find((scope) => !maker.scopes.includes(scope));
  if (lacking) {
    throw new GrantError("scopes", {
      en: `This key cannot grant ${lacking}, which it does not have.`,
      fr: `Cette clé ne peut pas accorder ${lacking}, qu'elle n'a pas.`,
    });
  }
  const limits = {
    perMinute: request.perMinute ?? Math.min(DEFAULT_PER_MINUTE, maker.perMinute),
    perDay: request.perDay ?? Math.min(DEFAULT_PER_DAY, maker.perDay),
  };
  for (const field of ["perMinute", "perDay"] as const) {
    if (limits[field] <= maker[field]) continue;
    throw new GrantError(field, {
      en: `This key cannot grant a limit above its own, ${maker[field]}.`,
      fr: `Cette clé ne peut pas accorder une limite supérieure à la sienne, ${maker[field]}.`,
    });
  }
  const expiresAt = request.expiresAt ?? maker.expiresAt;
  if (expiresAt && expiresAt <= now) {
    throw new GrantError("expiresAt", {
      en: "The expiry must be in the future.",
      fr: "L'expiration doit être à venir.",
    });
  }
  if (expiresAt && maker.expiresAt && expiresAt > maker.expiresAt) {
    throw new GrantError("expiresAt", {
      en: `A new key cannot outlive this one, which expires at ${maker.expiresAt.toISOString()}.`,
      fr: `Une nouvelle clé ne peut pas survivre à celle-ci, qui expire le ${maker.expiresAt.toISOString()}.`,
    });
  }
  return { ...draftKey({ ...request, ...limits, expiresAt, account: maker.account }, now), makers };
}

/** In a full account, names the key to forget: the oldest ended one that a key made and that no other descends from. */
export function checkRoom(keys: readonly ApiKey[], hasEnded: (key: ApiKey) => boolean): ApiKey | undefined {
  if (keys.length < MAX_ACCOUNT_KEYS) return undefined;
  const makers = new Set(keys.flatMap((key) => key.makers ?? []));
  const spare = keys.find((key) => key.makers && hasEnded(key) && !makers.has(key.prefix));
  if (spare) return spare;
  throw new GrantError(null, {
    en: `The account has reached ${MAX_ACCOUNT_KEYS} keys. Revoke one that was made through the API.`,
    fr: `Le compte a atteint ${MAX_ACCOUNT_KEYS} clés. Révoquez-en une créée par l'API.`,
  });
}
