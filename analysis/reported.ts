import type { AnyMessage } from "./schema.ts";

/** The message that an analysis describes: the one that it reports, at any depth, else its own. */
export function reportedMessage(analysis: AnyMessage): AnyMessage {
  return analysis.reported ? reportedMessage(analysis.attached_messages[analysis.reported.index]) : analysis;
}

/** Whether it was rebuilt from the text of a forward. */
export function isInline(message: AnyMessage): boolean {
  return "origin" in message && message.origin === "inline";
}
