import { accountKey, listRecords, TABLES, updateRecord } from "./records.ts";
import type { Account, Clock } from "./types.ts";

/** An account groups keys, so that they can be switched off together. It is created with its first key. */
export class Accounts {
  readonly #kv: Deno.Kv;
  readonly #now: Clock;

  constructor(kv: Deno.Kv, now: Clock) {
    this.#kv = kv;
    this.#now = now;
  }

  list(): Promise<Account[]> {
    return listRecords<Account>(this.#kv, TABLES.accounts);
  }

  /** Returns null when there is no such account. */
  disable(name: string): Promise<Account | null> {
    return this.#update(name, (account) => ({ ...account, disabledAt: account.disabledAt ?? this.#now() }));
  }

  /** Returns null when there is no such account. */
  enable(name: string): Promise<Account | null> {
    return this.#update(name, (account) => ({ ...account, disabledAt: null }));
  }

  async #update(name: string, change: (account: Account) => Account): Promise<Account | null> {
    return await updateRecord(this.#kv, { at: accountKey(name), change });
  }
}
