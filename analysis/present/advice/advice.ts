/** What the analyst should do about a message, and what to tell whoever reported it. */
import type { Lang } from "../../../lang.ts";
import { NO_BODY } from "../../common/mod.ts";
import { isInline, reportedMessage } from "../../reported.ts";
import type { Advice, AnyMessage, Verdict } from "../../schema.ts";
import type { ActionId, IndicatorType, Intent } from "../../vocabulary.ts";
import { ACTION_LABELS, FINDINGS, GUIDANCE, SEND_ORIGINAL, THANKS } from "./wording.ts";

/** RFC 5322 §2.1.1. A longer subject may have been cut, and no search takes it. */
const MAX_SEARCHED_LENGTH = 998;

/** An action's values, or false when it does not apply. */
type Plan = Partial<Record<ActionId, string[] | false>>;

/** For an action whose values are its point. */
function needing(values: string[]): string[] | false {
  return values.length > 0 && values;
}

function searchable(text: string | null): string[] | false {
  return !!text && text.length <= MAX_SEARCHED_LENGTH && /[\p{L}\p{N}]/u.test(text) && [text];
}

function hasSignal({ verdict }: AnyMessage, ...ids: string[]): boolean {
  return verdict.signals.some(({ id }) => ids.includes(id));
}

function lacksBody({ verdict }: AnyMessage, lang: Lang): boolean {
  return verdict.signals.some(({ id, evidence }) => id === "content_not_inspected" && evidence.includes(NO_BODY[lang]));
}

function asks({ intents }: AnyMessage, wanted: Intent): boolean {
  return intents.some(({ intent }) => intent === wanted);
}

/** The indicators are the upload's, which leave out a reporter's and keep those of a sender who poses as one. */
function planResponse({ indicators, verdict: { category } }: AnyMessage, described: AnyMessage): Plan {
  const valuesOf = (...types: IndicatorType[]) =>
    indicators.flatMap(({ type, value }) => types.includes(type) ? value : []);
  const { message_id: messageId, subject, from } = described.message;
  const files = valuesOf("sha256"), wantsWallet = asks(described, "wallet_phrase");
  const wantsCard = category === "callback" || hasSignal(described, "lure_fee");
  const wantsPassword = (category === "credential_phishing" && !wantsWallet) ||
    hasSignal(described, "lure_credentials", "html_credential_form");
  const reachesMachine = category === "malware" || asks(described, "run_command") || asks(described, "tech_support") ||
    (files.length > 0 && !wantsPassword);
  return {
    // First what cannot wait.
    recall_payment: (category === "payment_fraud" || category === "scam" || category === "callback") &&
      valuesOf("iban"),
    isolate_machine: reachesMachine && files,
    reset_password: wantsPassword && [],
    revoke_access: asks(described, "device_code") && [],
    move_funds: wantsWallet && [],
    cancel_card: wantsCard && [],
    confirm_by_phone: (category === "payment_fraud" || category === "impersonation") && [],
    do_not_call: needing(valuesOf("phone")),
    do_not_pay: category === "extortion" && [],
    do_not_reply: (category === "scam" || category === "impersonation" || category === "suspicious") && [],
    block_indicators: needing(indicators.map(({ value }) => value)),
    search_message_id: searchable(messageId),
    // An address that is no indicator may be forged, and the search would find its owner's real mail.
    search_sender: needing(valuesOf("email").filter((address) => address === from.address?.toLowerCase())),
    search_subject: searchable(subject),
    search_visits: needing(valuesOf("url", "domain")),
  };
}

function planCaution(described: AnyMessage): Plan {
  // A supplier's own mailbox, once taken over, sends mail with nothing else against it.
  return { confirm_by_phone: asks(described, "payment_change") && [], confirm_if_unexpected: [] };
}

function findingOf({ category, level }: Verdict): keyof typeof FINDINGS {
  if (category === "simulation") return category;
  return level === "low" ? level : level === "moderate" ? "doubtful" : "hostile";
}

function planOf(analysis: AnyMessage, lang: Lang): Plan {
  const described = reportedMessage(analysis), finding = findingOf(analysis.verdict);
  if (finding === "simulation") return { record_simulation: [] };
  const isBare = lacksBody(described, lang);
  return {
    ...finding === "low" ? planCaution(described) : planResponse(analysis, described),
    request_original: (isBare || isInline(described)) && [],
    review_by_hand: !isBare && hasSignal(described, "content_not_inspected", "language_not_read") && [],
  };
}

export function advise(analysis: AnyMessage, lang: Lang): Advice {
  const { verdict } = analysis, plan = planOf(analysis, lang);
  const actions = (Object.keys(plan) as ActionId[]).flatMap((id) => {
    const values = plan[id];
    return values ? { id, label: ACTION_LABELS[id][lang], values } : [];
  });
  const sentences = [THANKS, FINDINGS[findingOf(verdict)], GUIDANCE[verdict.category]];
  if (plan.request_original) sentences.push(SEND_ORIGINAL);
  return { actions, reply: sentences.map((sentence) => sentence[lang]).join(" ") };
}
