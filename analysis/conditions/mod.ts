/** The CEL conditions of a policy's rules. */
export { compileCondition, type Condition, ConditionsNotLoaded, findFault, loadConditions } from "./condition.ts";
export type { ConditionInput } from "./input.ts";
export { type Outcome, Trial } from "./trial.ts";
