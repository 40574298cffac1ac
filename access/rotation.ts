/** A new secret for a key, and who may ask for one. */
import type { Localized } from "../lang.ts";
import { withRetries } from "../storage/mod.ts";
import type { IssuedKey } from "./key_request.ts";
import { keyState } from "./key_state.ts";
import { type StoredCounters, useOf } from "./limits.ts";
import { type KeyRecord, TABLES } from "./records.ts";
import { generateToken } from "./token.ts";
import type { ApiKey, UsedKey } from "./types.ts";

export const DEFAULT_OVERLAP_SECONDS = 3600;
export const MAX_OVERLAP_SECONDS = 86_400;

const REFUSALS = {
  old_secret: {
    en: "This secret has been replaced, and cannot make or rotate keys. Use the new one.",
    fr: "Ce secret a été remplacé et ne peut ni créer ni renouveler de clé. Utilisez le nouveau.",
  },
  caller_ended: {
    en: "The calling key was revoked or expired during the call.",
    fr: "La clé appelante a été révoquée ou a expiré pendant l'appel.",
  },
  not_below: {
    en: "A key can rotate only itself and the keys that descend from it.",
    fr: "Une clé ne peut renouveler qu'elle-même et les clés qui en descendent.",
  },
  ended: {
    en: "A revoked or expired key cannot be rotated. Create a new one.",
    fr: "Une clé révoquée ou expirée ne peut pas être renouvelée. Créez-en une autre.",
  },
  overtaken: {
    en: "Another rotation of this key came first, and this one changed nothing.",
    fr: "Un autre renouvellement de cette clé a précédé celui-ci, qui n'a rien changé.",
  },
} satisfies Record<string, Localized>;

/** Why no secret was handed out. */
export class SecretError extends Error {
  readonly reason: Localized;

  constructor(readonly kind: keyof typeof REFUSALS) {
    super(REFUSALS[kind].en);
    this.name = "SecretError";
    this.reason = REFUSALS[kind];
  }
}

export interface Rotation {
  overlapSeconds?: number;
  /** The caller's key, as it was when its current secret was admitted. Absent for the operator. */
  by?: ApiKey;
}

export interface RotatedKey extends IssuedKey {
  key: UsedKey;
  overlapEndsAt: Date;
}

/** Returns null when there is no such key, or none in the caller's account. */
export async function rotateKey(
  kv: Deno.Kv,
  prefix: string,
  { overlapSeconds = DEFAULT_OVERLAP_SECONDS, by, now }: Rotation & { now: Date },
): Promise<RotatedKey | null> {
  const first = (await withRetries(() => kv.get<KeyRecord>([TABLES.keys, prefix]))).value?.key;
  if (!first || (by && by.account !== first.account)) return null;
  if (by && !lineOf(first).includes(by.prefix)) throw new SecretError("not_below");
  // Read first: a failure after the commit would lose the only copy of the secret.
  const counters = await withRetries(() => kv.get<StoredCounters>([TABLES.counters, prefix]));
  const { token, secretSha256 } = generateToken(prefix);
  const overlapEndsAt = new Date(now.getTime() + overlapSeconds * 1000);
  // Always later than the last one, whatever the clocks say: this time tells secrets apart and orders them.
  const rotatedAt = new Date(Math.max(now.getTime(), rotationTime(first) + 1));
  while (true) {
    const line = await readLiveLine(kv, first, now);
    if (!line) throw new SecretError("ended");
    if (by) checkSecretIsCurrent(by, line);
    const [{ key: at, value: stored }] = line;
    // Going on would replace a secret that is only now being handed out.
    if (rotationTime(stored.key) !== rotationTime(first)) throw new SecretError("overtaken");
    const record: KeyRecord = { key: { ...stored.key, rotatedAt }, secretSha256 };
    if (overlapSeconds > 0) record.replaced = { secretSha256: stored.secretSha256, until: overlapEndsAt };
    const { ok } = await withRetries(() => kv.atomic().check(...line).set(at, record).commit());
    if (ok) return { token, key: { ...record.key, ...useOf(counters.value, now) }, overlapEndsAt };
  }
}

/** The records of a key and of its makers, for a commit to check. Null when one of them has ended. */
export async function readLiveLine(kv: Deno.Kv, key: ApiKey, now: Date): Promise<Deno.KvEntry<KeyRecord>[] | null> {
  const line = await withRetries(() => kv.getMany<KeyRecord[]>(lineOf(key).map((prefix) => [TABLES.keys, prefix])));
  const isLive = line.every(({ value }) => value && keyState(value.key, now) === "active");
  return isLive ? line as Deno.KvEntry<KeyRecord>[] : null;
}

/** A caller can hold back its body, and so act after the secret that let it in was replaced. */
export function checkSecretIsCurrent(caller: ApiKey, line: readonly Deno.KvEntry<KeyRecord>[]): void {
  const isCurrent = line.some(({ value: { key } }) =>
    key.prefix === caller.prefix && rotationTime(key) === rotationTime(caller)
  );
  if (!isCurrent) throw new SecretError("old_secret");
}

/** In epoch milliseconds, and 0 for a key that has its first secret. */
export function rotationTime({ rotatedAt }: ApiKey): number {
  return rotatedAt?.getTime() ?? 0;
}

function lineOf({ prefix, makers = [] }: ApiKey): string[] {
  return [prefix, ...makers];
}
