export { judge } from "./verdict.ts";
