export { judge, type Judgement } from "./judge.ts";
export { WEIGHTS, weightsOf } from "./rule.ts";
export { Tuning } from "./tuning.ts";
export { RULES } from "./rules/mod.ts";
