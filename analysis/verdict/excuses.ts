/** The sets of observations that several rules are spared by. */

/** The receiver shows a colleague, or an authenticated sender that the lists know. */
export const VOUCHED = ["sender_colleague", "sender_established"] as const;
/** Or one that honestly writes in other people's names. */
export const SPEAKS_FOR_OTHERS = ["sender_colleague", "sender_platform", "sender_brand"] as const;
/** Newsletters and discussions talk about what lures ask. The sender writes these marks, so they only lower. */
export const TALK = [
  "through_list",
  "long_text",
  "request_quoted",
  "request_unsure",
  "bounce",
  "sender_established_unchecked",
] as const;
