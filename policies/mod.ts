/** A team's policy: reading its text. */
export { EXAMPLE_POLICY } from "./text/example.ts";
export { PolicyError, type PolicyFault } from "./text/faults.ts";
export { MAX_POLICY_BYTES } from "./text/limits.ts";
export { policyJsonSchema, readPolicy } from "./text/read_policy.ts";
