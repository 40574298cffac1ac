export { analyze } from "./analyze.ts";
export { RefusedMessage } from "./refusal.ts";
