/** The JSON of a backup. */
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { z } from "zod";
import { MAX_MAKERS } from "./grant.ts";
import { MAX_NAME_LENGTH } from "./key_request.ts";
import type { KeyRecord } from "./records.ts";
import { readPrefix } from "./token.ts";
import { type Account, SCOPES } from "./types.ts";

const FORMAT = "emlscope-backup";
/** Raise it with any change that an older release would misread, and keep reading the older ones. */
const VERSION = 2;

export interface Backup {
  createdAt: Date;
  accounts: Account[];
  keys: (KeyRecord & { evictedUntil: Date | null })[];
  policies: SavedPolicy[];
}

export interface SavedPolicy {
  account: string;
  source: string;
  /** The JSON of the policy as it was checked. It is restored as it is, so that stricter checks refuse no backup. */
  checked: string;
}

const Name = z.string().max(MAX_NAME_LENGTH).regex(/\S/, "Expected a name");
const Prefix = z.string().refine((text) => readPrefix(text) === text, "Expected a key prefix");
const Moment = z.string().refine((text) => new Date(text).toJSON() === text, "Expected a UTC time with milliseconds")
  .transform((text) => new Date(text));
const Header = z.object({ format: z.literal(FORMAT), version: z.int().positive() });
const Body = z.object({
  created_at: Moment,
  accounts: z.array(z.object({ name: Name, created_at: Moment, disabled_at: Moment.nullable() })),
  keys: z.array(z.object({
    prefix: Prefix,
    name: Name,
    account: Name,
    scopes: z.array(z.enum(SCOPES)).min(1).max(SCOPES.length),
    per_minute: z.int().positive(),
    per_day: z.int().positive(),
    created_at: Moment,
    expires_at: Moment.nullable(),
    revoked_at: Moment.nullable(),
    rotated_at: Moment.optional(),
    makers: z.array(Prefix).max(MAX_MAKERS),
    evicted_until: Moment.refine((date) => date.getTime() >= 0, "Expected a time after 1970").nullable(),
    secret_sha256: z.string().regex(/^[0-9a-f]{64}$/, "Expected 64 hexadecimal digits"),
  })),
  policies: z.array(z.object({ account: Name, source: z.string(), checked: z.string(), sha256: z.string() })),
});

export function formatBackup({ createdAt, accounts, keys, policies }: Backup): string {
  const body: z.output<typeof Body> = {
    created_at: createdAt,
    accounts: accounts.map(({ name, createdAt, disabledAt }) => ({
      name,
      created_at: createdAt,
      disabled_at: disabledAt,
    })),
    keys: keys.map(({ key, secretSha256, evictedUntil }) => ({
      prefix: key.prefix,
      name: key.name,
      account: key.account,
      scopes: key.scopes,
      per_minute: key.perMinute,
      per_day: key.perDay,
      created_at: key.createdAt,
      expires_at: key.expiresAt,
      revoked_at: key.revokedAt,
      rotated_at: key.rotatedAt,
      makers: key.makers ?? [],
      evicted_until: evictedUntil,
      secret_sha256: Buffer.from(secretSha256).toString("hex"),
    })),
    policies: policies.map(({ account, source, checked }) => ({
      account,
      source,
      checked,
      sha256: digestOf({ source, checked }),
    })),
  };
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...body }, null, 2)}\n`;
}

/** Throws an Error that names the first fault. */
export function parseBackup(text: string): Backup {
  const body = readBody(text);
  checkLinks(body);
  checkPolicies(body);
  return {
    createdAt: body.created_at,
    accounts: body.accounts.map(({ name, created_at, disabled_at }) => ({
      name,
      createdAt: created_at,
      disabledAt: disabled_at,
    })),
    keys: body.keys.map((key) => ({
      key: {
        prefix: key.prefix,
        name: key.name,
        account: key.account,
        scopes: key.scopes,
        perMinute: key.per_minute,
        perDay: key.per_day,
        createdAt: key.created_at,
        expiresAt: key.expires_at,
        revokedAt: key.revoked_at,
        ...key.rotated_at && { rotatedAt: key.rotated_at },
        ...key.makers.length > 0 && { makers: key.makers },
      },
      evictedUntil: key.evicted_until,
      secretSha256: new Uint8Array(Buffer.from(key.secret_sha256, "hex")),
    })),
    policies: body.policies.map(({ account, source, checked }) => ({ account, source, checked })),
  };
}

function readBody(text: string): z.output<typeof Body> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new Error("It is not JSON, or it was cut short.");
  }
  const header = Header.safeParse(json);
  if (!header.success) throw new Error("It is not an emlscope backup.");
  const { version } = header.data;
  if (version > VERSION) {
    throw new Error(`It has backup version ${version} and this release reads version ${VERSION}. Upgrade emlscope.`);
  }
  const body = Body.safeParse(version === 1 ? { ...json as object, policies: [] } : json);
  if (body.success) return body.data;
  const [{ path, message }] = body.error.issues;
  throw damaged(path.join("."), message);
}

function checkLinks({ accounts, keys }: z.output<typeof Body>): void {
  const byName = new Map(accounts.map((account) => [account.name, account]));
  const byPrefix = new Map(keys.map((key) => [key.prefix, key]));
  for (const [at, account] of accounts.entries()) {
    if (byName.get(account.name) !== account) throw damaged(`accounts.${at}`, "Its name is there twice");
  }
  for (const [at, key] of keys.entries()) {
    if (byPrefix.get(key.prefix) !== key) throw damaged(`keys.${at}`, "Its prefix is there twice");
    if (!byName.has(key.account)) throw damaged(`keys.${at}`, "Its account is missing");
    if (key.makers.length === 0) continue;
    const maker = byPrefix.get(key.makers[0]);
    if (maker?.account !== key.account || maker.makers.join() !== key.makers.slice(1).join()) {
      throw damaged(`keys.${at}`, "Its makers are missing or do not match");
    }
  }
}

function checkPolicies({ accounts, policies }: z.output<typeof Body>): void {
  const without = new Set(accounts.map(({ name }) => name));
  for (const [at, policy] of policies.entries()) {
    if (!without.delete(policy.account)) throw damaged(`policies.${at}`, "Its account is missing, or has two policies");
    if (policy.sha256 !== digestOf(policy)) throw damaged(`policies.${at}`, "It does not match its digest");
  }
}

function digestOf({ source, checked }: Omit<SavedPolicy, "account">): string {
  return createHash("sha256").update(JSON.stringify([source, checked])).digest("hex");
}

function damaged(place: string, fault: string): Error {
  return new Error(`It is damaged at ${place}: ${fault}.`);
}
