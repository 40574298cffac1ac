import { type Account, accountKey, type PolicyRef } from "../../access/mod.ts";
import { commit, withRetries } from "../../storage/mod.ts";
import {
  deleteChunks,
  discardAbandonedDrafts,
  discardDraft,
  type Draft,
  draftExpired,
  fillDraft,
  openDraft,
  readChunks,
} from "./chunks.ts";
import { decodeRecord, encodeRecord, type PolicyRecord } from "./record.ts";

export type StoredPolicy = PolicyRecord & Pick<PolicyRef, "version" | "updatedAt">;

/** Whether a change may replace this version. Null stands for no policy. */
export type Precondition = (version: string | null) => boolean;

export class DamagedPolicyError extends Error {
  constructor(account: string) {
    super(`The stored policy of the account "${account}" is damaged. Set it again, or delete it.`);
    this.name = "DamagedPolicyError";
  }
}

/** Each account's policy. One commit switches the account to the new chunks and deletes the old ones. */
export class PolicyStore {
  readonly #kv: Deno.Kv;
  readonly #now: () => Date;

  constructor(kv: Deno.Kv, { now = () => new Date() }: { now?: () => Date } = {}) {
    this.#kv = kv;
    this.#now = now;
  }

  /** Null when the account has none. `known` saves reading the account, unless it has been replaced since. */
  async read(account: string, known?: PolicyRef): Promise<StoredPolicy | null> {
    let ref = known ?? (await this.#account(account)).value.policy;
    while (ref) {
      const { version, updatedAt } = ref;
      const chunks = await readChunks(this.#kv, ref);
      const record = chunks && await decodeRecord(chunks);
      if (record) return { ...record, version, updatedAt };
      ref = (await this.#account(account)).value.policy;
      if (ref?.version === version) throw new DamagedPolicyError(account);
    }
    return null;
  }

  /** Null when the precondition fails. */
  async write(
    account: string,
    record: PolicyRecord,
    { onlyIf }: { onlyIf?: Precondition } = {},
  ): Promise<StoredPolicy | null> {
    const { policy: current } = (await this.#account(account)).value;
    if (onlyIf && !onlyIf(current?.version ?? null)) return null;
    await discardAbandonedDrafts(this.#kv, this.#now());
    const bytes = await encodeRecord(record);
    const draft = await openDraft(this.#kv, { size: bytes.length, now: this.#now() });
    try {
      await fillDraft(this.#kv, draft, bytes);
      if (await this.#switch(account, { draft, onlyIf })) {
        return { ...record, version: draft.ref.version, updatedAt: draft.ref.updatedAt };
      }
    } catch (error) {
      // Should this fail too, a later write clears the draft.
      await discardDraft(this.#kv, draft).catch(() => {});
      throw error;
    }
    await discardDraft(this.#kv, draft);
    return null;
  }

  /** False when the precondition fails. */
  async remove(account: string, { onlyIf }: { onlyIf?: Precondition } = {}): Promise<boolean> {
    await discardAbandonedDrafts(this.#kv, this.#now());
    return await this.#switch(account, { onlyIf });
  }

  async #switch(account: string, { draft, onlyIf }: { draft?: Draft; onlyIf?: Precondition }): Promise<boolean> {
    while (true) {
      const entry = await this.#account(account);
      const { policy: old, ...rest } = entry.value;
      if (onlyIf && !onlyIf(old?.version ?? null)) return false;
      const isSwitched = await commit(() => {
        const operation = deleteChunks(this.#kv.atomic().check(entry), old);
        if (!draft) return operation.set(entry.key, rest);
        return operation.check(draft.mark).delete(draft.mark.key).set(entry.key, { ...rest, policy: draft.ref });
      });
      if (isSwitched) return true;
      if (draft && (await withRetries(() => this.#kv.get(draft.mark.key))).value === null) throw draftExpired();
    }
  }

  async #account(name: string): Promise<Deno.KvEntry<Account>> {
    const entry = await withRetries(() => this.#kv.get<Account>(accountKey(name)));
    if (entry.versionstamp !== null) return entry;
    throw new Error(`No account is named "${name}". An account is created with its first key: see "keys create".`);
  }
}
