// @ts-check
/** @import { AnyMessage, Signal } from "../../analysis/contract.ts" */

const UNREAD_SIGNALS = ["content_not_inspected", "language_not_read"];

/**
 * The signals which say that part of a message, or of one inside it, was not read. A low score then proves little.
 * @param {AnyMessage} message @returns {Signal[]}
 */
export function unreadSignals({ verdict, attached_messages }) {
  const own = verdict.signals.filter(({ id }) => UNREAD_SIGNALS.includes(id));
  const all = [...own, ...attached_messages.flatMap(unreadSignals)];
  return all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
}
