import { INTENTS } from "../vocabulary.ts";

/** The model's classes, in its order: 32 at most. The last four feed signals, and stay out of `intents[]`. */
export const LABELS = ["none", ...INTENTS, "urgency", "enable_content", "open_attachment", "invites_check"] as const;
export type Label = typeof LABELS[number];
