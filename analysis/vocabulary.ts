/** The enumerations of an analysis. Ordered ones run from harmless to worst. */

export const RISKS = ["none", "info", "warning", "danger"] as const;
export type Risk = typeof RISKS[number];

export const SEVERITIES = ["info", "warning", "danger"] as const;
export type Severity = typeof SEVERITIES[number];

export const LEVELS = ["low", "moderate", "high", "critical"] as const;
export type Level = typeof LEVELS[number];

export const CATEGORIES = [
  "none",
  "credential_phishing",
  "payment_fraud",
  "callback",
  "malware",
  "extortion",
  "scam",
  "impersonation",
  "suspicious",
  "simulation",
] as const;
export type Category = typeof CATEGORIES[number];

/** Starts the id of a signal that a policy's own rule gives. */
export const CUSTOM_PREFIX = "custom_";

export const INDICATOR_TYPES = ["url", "domain", "email", "ip", "sha256", "phone", "iban", "wallet"] as const;
export type IndicatorType = typeof INDICATOR_TYPES[number];

/** What `advice.actions[]` can ask for. docs/api.md says when. */
export const ACTION_IDS = [
  "block_indicators",
  "search_message_id",
  "search_sender",
  "search_subject",
  "search_visits",
  "reset_password",
  "revoke_access",
  "move_funds",
  "isolate_machine",
  "confirm_by_phone",
  "recall_payment",
  "cancel_card",
  "do_not_call",
  "do_not_pay",
  "do_not_reply",
  "request_original",
  "review_by_hand",
  "confirm_if_unexpected",
  "record_simulation",
] as const;
export type ActionId = typeof ACTION_IDS[number];

/** Who vouches for an observation: the policy and lists, the trusted receiver's headers, or only the sender. */
export const BASES = ["operator", "receiver", "sender"] as const;
export type Basis = typeof BASES[number];

/** How one message came to be inside another. `returned` is a bounce's or an abuse report's copy. */
export const ORIGINS = ["attachment", "inline", "returned", "mailbox"] as const;
export type Origin = typeof ORIGINS[number];

/** The optional sections that `include` can ask for. */
export const SECTIONS = ["headers", "body", "report", "stix", "misp", "explain", "preview"] as const;
export type Section = typeof SECTIONS[number];

export const LINK_SOURCES = ["href", "text", "image", "form", "frame", "refresh", "css", "header"] as const;
export type LinkSource = typeof LINK_SOURCES[number];

export const FLAG_RISK = {
  deceptive: "danger",
  userinfo: "danger",
  ip: "danger",
  punycode: "danger",
  form: "danger",
  shortener: "warning",
  redirect: "warning",
  suspiciousTld: "warning",
  port: "warning",
  http: "warning",
  tracking: "info",
  external: "info",
} as const satisfies Record<string, Risk>;
export type LinkFlag = keyof typeof FLAG_RISK;
export const LINK_FLAGS = Object.keys(FLAG_RISK) as LinkFlag[];

export function worseRisk(a: Risk, b: Risk): Risk {
  return RISKS.indexOf(b) > RISKS.indexOf(a) ? b : a;
}

export function isRisky(risk: Risk): boolean {
  return risk === "warning" || risk === "danger";
}

/** What inspecting a file can find. Findings are facts; only signals score. */
export const FINDING_KINDS = [
  "type_mismatch",
  "executable",
  "container",
  "disguised_name",
  "encrypted",
  "name_collision",
  "credential_form",
  "script",
  "redirect",
  "smuggling",
  "macro",
  "remote_object",
  "dde",
  "embedded_object",
  "equation_object",
  "pdf_launch",
  "pdf_script",
  "pdf_auto_script",
  "pdf_single_page",
  "shortcut_target",
  "qr_code",
] as const;
export type FindingKind = typeof FINDING_KINDS[number];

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

export const TEXT_SOURCES = ["subject", "body", "quoted", "attachment"] as const;
export type TextSource = typeof TEXT_SOURCES[number];
