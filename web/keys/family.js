// @ts-check
/** @import { Key } from "../../routes/endpoints/key_view.ts" */

/** The keys that descend from one, at any depth. @param {string} prefix @param {Key[]} keys @returns {Key[]} */
export function descendantsOf(prefix, keys) {
  return keys.filter((key) => key.created_by === prefix).flatMap((key) => [key, ...descendantsOf(key.prefix, keys)]);
}
