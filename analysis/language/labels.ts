import { INTENTS } from "../vocabulary.ts";

/** The model's classes, in its order: 32 at most. The last three feed signals, and stay out of `intents[]`. */
export const LABELS = ["none", ...INTENTS, "urgency", "enable_content", "open_attachment"] as const;
export type Label = typeof LABELS[number];
