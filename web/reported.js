// @ts-check
/** @import { AnyMessage } from "../analysis/contract.ts" */

/** The message that an analysis describes: the one that it reports, else its own. @param {AnyMessage} message @returns {AnyMessage} */
export const reportedOf = (message) =>
  message.reported ? reportedOf(message.attached_messages[message.reported.index]) : message;
