export { findMail, type FindOptions } from "./find.ts";
export { type Mail, splitMail } from "../../mailbox/mod.js";
export { sinceOption } from "./since.ts";
