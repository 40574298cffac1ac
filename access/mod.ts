/** Who may call and how often: accounts, keys, limits and the call log. */
import { FailureLog } from "../logging/mod.ts";
import { Accounts } from "./accounts.ts";
import { CallLog } from "./call_log.ts";
import { Gate } from "./gate.ts";
import { Keys } from "./keys.ts";
import type { Admission, Clock, Waiver } from "./types.ts";

export { loadBackupFormat, type PolicyShelf, restoreBackup, takeBackup } from "./backup.ts";
export { GrantError } from "./grant.ts";
export {
  DEFAULT_ACCOUNT,
  DEFAULT_PER_DAY,
  DEFAULT_PER_MINUTE,
  type IssuedKey,
  MAX_NAME_LENGTH,
  type NewKey,
} from "./key_request.ts";
export { keyState } from "./key_state.ts";
export { accountKey } from "./records.ts";
export { parseToken } from "./token.ts";
export { DEFAULT_OVERLAP_SECONDS, MAX_OVERLAP_SECONDS, SecretError } from "./rotation.ts";
export { SCOPES, UNUSED } from "./types.ts";
export type { Account, Admission, Allowance, ApiKey, Call, PolicyRef, Scope, Usage, UsedKey, Waiver } from "./types.ts";

export interface Access {
  /** Judges a key and counts the call. Throws within about 2 s when the database fails or hangs. */
  admit(token: string, waiver?: Waiver): Promise<Admission>;
  keys: Keys;
  accounts: Accounts;
  calls: CallLog;
}

export function createAccess(
  kv: Deno.Kv,
  { now = () => new Date(), failures = new FailureLog() }: { now?: Clock; failures?: FailureLog } = {},
): Access {
  const gate = new Gate(kv, now);
  return {
    admit: (token, waiver) => gate.admit(token, waiver),
    keys: new Keys(kv, now),
    accounts: new Accounts(kv, now),
    calls: new CallLog(kv, { now, failures }),
  };
}
