import type { AnyMessage } from "./schema.ts";

/** The message that an analysis describes: the one that it reports, at any depth, else its own. */
export function reportedMessage(analysis: AnyMessage): AnyMessage {
  return analysis.reported ? reportedMessage(analysis.attached_messages[analysis.reported.index]) : analysis;
}
