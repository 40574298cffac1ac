import type { PolicyShelf } from "../../access/mod.ts";
import type { PolicyStore } from "./store.ts";

/** The store as a backup sees it. */
export function shelfOf(store: PolicyStore): PolicyShelf {
  return {
    async read(account) {
      const stored = await store.read(account);
      return stored && { account, source: stored.source, checked: JSON.stringify(stored.policy) };
    },
    async add({ account, source, checked }) {
      const record = { source, policy: JSON.parse(checked) };
      return await store.write(account, record, { onlyIf: (version) => version === null }) !== null;
    },
  };
}
