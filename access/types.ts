export const SCOPES = ["eml:analyze", "cve:read", "keys:manage", "policy:manage", "metrics:read"] as const;
export type Scope = typeof SCOPES[number];

export type Clock = () => Date;

export interface ApiKey {
  prefix: string;
  name: string;
  account: string;
  scopes: Scope[];
  createdAt: Date;
  expiresAt: Date | null;
  revokedAt: Date | null;
  perMinute: number;
  perDay: number;
  /** Prefixes of the key that made this one, then of its own makers. Absent when the operator made it. */
  makers?: string[];
  /** Absent while the key has its first secret. */
  rotatedAt?: Date;
}

export interface KeyUse {
  /** This and `callsToday` leave out the key's descendants, so that an idle maker shows as idle. */
  lastUsedAt: Date | null;
  callsToday: number;
  /** By the key and its descendants. */
  quotaUsedToday: number;
}

export const UNUSED: KeyUse = { lastUsedAt: null, callsToday: 0, quotaUsedToday: 0 };

export type UsedKey = ApiKey & KeyUse;

export interface Account {
  name: string;
  createdAt: Date;
  disabledAt: Date | null;
  /** Absent when the account has none. Whoever rewrites the record must keep it. */
  policy?: PolicyRef;
}

/** Names the stored chunks of a policy. Each write has a new version. */
export interface PolicyRef {
  version: string;
  chunks: number;
  updatedAt: Date;
}

export interface Allowance {
  limit: number;
  remaining: number;
  /** The end of the window, in epoch seconds. */
  reset: number;
}

export interface Usage {
  minute: Allowance;
  day: Allowance;
}

/**
 * How a route eases the limits, for the keys that hold its scope. `uncounted` calls leave no trace. `reserve` calls
 * count as usual, and draw on an allowance of the key's own once the limits are spent.
 */
export interface Waiver {
  kind: "uncounted" | "reserve";
  scope: Scope;
}

export type Admission =
  | { kind: "admitted"; key: ApiKey; usage: Usage; policy?: PolicyRef; hasOldSecret?: true }
  | { kind: "refused"; reason: "invalid_api_key" | "revoked_api_key" | "expired_api_key" | "account_disabled" }
  | { kind: "limited"; reason: "rate_limited" | "quota_exceeded"; usage: Usage; retryAfterSeconds: number };

/** All that is kept of a request. */
export interface Call {
  at: Date;
  /** The route's pattern, never the URL. */
  route: string;
  status: number;
  durationMs: number;
}
