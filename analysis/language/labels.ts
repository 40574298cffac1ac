/** What a passage can ask or announce. docs/intents.md defines each. */
export const INTENTS = [
  "credentials",
  "shared_document",
  "payment_change",
  "payment_request",
  "gift_card",
  "secrecy",
  "availability",
  "callback",
  "tech_support",
  "fee",
  "refund",
  "extortion",
  "advance_fee",
  "prize",
  "job_offer",
  "investment",
  "data_request",
  "workplace_notice",
  "legal_threat",
  "run_command",
  "scan_code",
  "device_code",
  "wallet_phrase",
] as const;
export type Intent = typeof INTENTS[number];

/** The model's classes, in its order: 32 at most. The last three feed signals, and stay out of `intents[]`. */
export const LABELS = ["none", ...INTENTS, "urgency", "enable_content", "open_attachment"] as const;
export type Label = typeof LABELS[number];

export const TEXT_SOURCES = ["subject", "body", "quoted", "attachment"] as const;
export type TextSource = typeof TEXT_SOURCES[number];
