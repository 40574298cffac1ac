export { findMail, type FindOptions } from "./find.ts";
export { type Mail, splitMail } from "./mailbox.ts";
export { sinceOption } from "./since.ts";
