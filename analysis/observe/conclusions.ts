/** Observations that are drawn from others. Each holds when one of its lines does, and a line when all its needs do. */

/** Requests that are met by following a link. */
export const LINK_ASK = [
  "asks_credentials",
  "asks_shared_document",
  "asks_fee",
  "asks_refund",
  "asks_workplace_notice",
  "asks_legal_threat",
  "asks_scan_code",
] as const;
/** Requests of the frauds on firms, met by paying or writing back. */
export const MONEY_ASK = [
  "asks_payment_change",
  "asks_gift_card",
  "asks_payment_request",
  "asks_data_request",
] as const;
/** What honest mail from a stranger has almost no use for. */
export const SCAM_ASK = [
  "asks_extortion",
  "asks_advance_fee",
  "asks_job_offer",
  "asks_investment",
  "asks_wallet_phrase",
  "asks_run_command",
  "asks_tech_support",
  "asks_device_code",
] as const;

/** The request leads to a host that is not the sender's and that nobody vouches for. */
export const FOREIGN_LINK = ["lure_link_stranger", "lure_link_open"] as const;
/** Or to the sender's own unknown site, or behind a tracker. */
export const UNVOUCHED_LINK = [...FOREIGN_LINK, "lure_link_own", "lure_link_tracked"] as const;

export const CONCLUSIONS = {
  /** A firm's name plus a word, and the request leads to that bare domain: it seems to exist for this page alone. */
  domain_single_purpose: [["domain_extends_name", "lure_link_bare", LINK_ASK]],
  /** The name or the address passes for someone else's, by a mark that honest mail rarely has. */
  sender_disguised: [
    [["domain_homoglyph", "domain_confusable", "domain_misspelt", "domain_combined", "domain_misspells_signature"]],
    [[
      "domain_baited",
      "name_is_brand",
      "name_is_vip",
      "name_is_site",
      "sender_free_official",
      "reply_to_lookalike",
      "domain_single_purpose",
    ]],
  ],
  /** The sender is not who it says. A failed check is the weaker sign, since honest domains are set up badly too. */
  sender_false: [[["sender_forged", "sender_disguised"]]],
  /** Something about the sender is off, in a way that small honest firms show too. */
  sender_doubtful: [
    [["domain_other_suffix", "domain_abused_suffix", "own_domain_unproven"]],
    ["domain_compound", "lure_link_bare"],
    ["domain_extends_name", "lure_link_tracked"],
  ],
  /** Honest people also send others to tools that no list knows. They do it under their own name, and to a plain host. */
  link_doubtful: [
    [[
      "lure_link_open",
      "lure_link_baited",
      "lure_link_ip",
      "lure_link_personal",
      "lure_link_shows_other_site",
      "lure_link_redirected",
      "lure_link_in_file",
    ]],
    ["lure_link_stranger", ["name_is_role", "name_unrelated", "name_claims_recipient"]],
  ],
  /** The message asks for something that would do harm if the sender were false. Honest mail often does. */
  request: [
    [LINK_ASK, UNVOUCHED_LINK, "request_sure"],
    [[
      ...MONEY_ASK,
      ...SCAM_ASK,
      "asks_callback",
      "asks_prize",
      "asks_availability",
      "asks_secrecy",
      "asks_legal_threat",
    ], "request_sure"],
  ],
  /** A request, and a reason to doubt it. */
  lure: [
    ["asks_credentials", "lure_link_stranger", "request_sure"],
    [LINK_ASK, "link_doubtful", "request_sure"],
    [SCAM_ASK, "request_sure"],
    ["request", "sender_disguised"],
    ["request", "sender_forged", [...FOREIGN_LINK, "reply_to_stranger", "reply_to_free_mailbox"]],
  ],
} as const;
