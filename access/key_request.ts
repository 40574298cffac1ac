import { type ApiKey, type Scope, SCOPES } from "./types.ts";

export const DEFAULT_ACCOUNT = "default";
export const DEFAULT_PER_MINUTE = 60;
export const DEFAULT_PER_DAY = 1000;

export const MAX_NAME_LENGTH = 100;

export interface NewKey {
  name: string;
  scopes: readonly Scope[];
  account?: string;
  expiresAt?: Date | null;
  perMinute?: number;
  perDay?: number;
}

export interface IssuedKey {
  /** The only copy: the database keeps a digest. */
  token: string;
  key: ApiKey;
}

/** Fills in the defaults. Throws a RangeError that names the first unusable field. */
export function draftKey(request: NewKey, createdAt: Date): Omit<ApiKey, "prefix"> {
  const { name, account = DEFAULT_ACCOUNT, expiresAt = null } = request;
  const { perMinute = DEFAULT_PER_MINUTE, perDay = DEFAULT_PER_DAY } = request;
  const scopes = [...new Set(request.scopes)];
  checkName("key", name);
  checkName("account", account);
  if (scopes.length === 0 || !scopes.every((scope) => SCOPES.includes(scope))) {
    throw new RangeError(`A key needs one or more of these scopes: ${SCOPES.join(", ")}.`);
  }
  if (expiresAt !== null && !(expiresAt > createdAt)) throw new RangeError("The expiry must be a date in the future.");
  if (![perMinute, perDay].every((limit) => Number.isSafeInteger(limit) && limit > 0)) {
    throw new RangeError("A limit must be a whole number of 1 or more.");
  }
  return { name, account, scopes, createdAt, expiresAt, revokedAt: null, perMinute, perDay };
}

export function checkName(owner: "key" | "account", name: string): void {
  if (name.trim() === "" || name.length > MAX_NAME_LENGTH) {
    throw new RangeError(`The ${owner} name must have 1 to ${MAX_NAME_LENGTH} characters.`);
  }
}
