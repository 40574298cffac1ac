/** A team's policy: reading its text, and keeping one for each account. */
export type { Additions } from "./text/amend.ts";
export { EXAMPLE_POLICY } from "./text/example.ts";
export { describeFault, PolicyError, type PolicyFault } from "./text/faults.ts";
export { MAX_POLICY_BYTES } from "./text/limits.ts";
export { amendPolicy, policyJsonSchema, readPolicy } from "./text/read_policy.ts";
export { PoliciesInForce } from "./store/in_force.ts";
export type { PolicyRecord } from "./store/record.ts";
export { shelfOf } from "./store/shelf.ts";
export { DamagedPolicyError, PolicyStore, type Precondition, type StoredPolicy } from "./store/store.ts";
