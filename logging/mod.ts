/** What a server tells its operator: why calls fail, and a line for each call. Never anything of a message. */
export { CallLines } from "./call_lines.ts";
export { causeOf, FailureLog } from "./failures.ts";
