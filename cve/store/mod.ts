export { CveStore } from "./store.ts";
