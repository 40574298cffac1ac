// @ts-check
/// <reference lib="dom" />
/** @import { ErrorBody } from "../routes/errors/api_error.ts" */
import { t } from "./i18n.js";

/** How the API opens a fault that its schema validator worded, with types and patterns. */
const VALIDATOR_WORDING = /^(?:Bad value for|Valeur incorrecte pour) /;

/** A call that failed, in words for a person. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 when nothing answered.
   * @param {{ error?: ErrorBody, retryAfterSeconds?: number | null }} [answer] A proxy's answer has no `error`.
   */
  constructor(status, { error, retryAfterSeconds = null } = {}) {
    super(error ? explain(error, retryAfterSeconds) : explainSilence(status));
    this.name = "ApiError";
    this.status = status;
    this.code = error?.code ?? null;
    this.param = error?.param ?? null;
    this.details = error?.details ?? {};
    this.retryAfterSeconds = retryAfterSeconds;
  }

  /** @param {Response} response */
  static async from(response) {
    const body = await response.json().catch(() => null);
    const wait = response.headers.get("Retry-After") ?? "";
    const retryAfterSeconds = /^\d+$/.test(wait) ? Number(wait) : null;
    return new ApiError(response.status, { error: body?.error?.code ? body.error : undefined, retryAfterSeconds });
  }

  /** Whether the key itself is refused, so that no other call could succeed. */
  get refusesKey() {
    return this.code !== null && (this.status === 401 || this.code === "account_disabled");
  }
}

/** @param {string} scope */
export const explainMissingScope = (scope) =>
  t(
    `Your key lacks the scope ${scope}. Sign in with a key that has it, or ask the operator for one.`,
    `Il manque à votre clé la portée ${scope}. Connectez-vous avec une clé qui la possède, ou demandez-en une à l’exploitant.`,
  );

/**
 * The API's own messages point to headers and fields, which a person does not see.
 * @param {ErrorBody} error @param {number | null} seconds
 */
function explain({ code, message, param, details }, seconds) {
  if (param && VALIDATOR_WORDING.test(message)) return explainBadValue(param);
  if (details?.required_scope) return explainMissingScope(details.required_scope);
  const retry = seconds === null
    ? t("Try again shortly.", "Réessayez dans un instant.")
    : t(`Try again in ${seconds} s.`, `Réessayez dans ${seconds} s.`);
  if (code === "rate_limited") {
    return `${
      t("Your key’s limit for this minute is reached.", "La limite par minute de votre clé est atteinte.")
    } ${retry}`;
  }
  if (code === "server_busy") return `${t("The service is busy.", "Le service est occupé.")} ${retry}`;
  return message;
}

/** Names the field as the page labels it, where it has one. @param {string} param */
function explainBadValue(param) {
  const [field] = document.getElementsByName(param);
  const label = field?.ariaLabel ?? field?.closest("label")?.firstChild?.textContent ?? param;
  return t(
    `The value of “${label}” is not accepted. Check its form and its length.`,
    `La valeur de « ${label} » n’est pas acceptée. Vérifiez sa forme et sa longueur.`,
  );
}

/** @param {number} status */
function explainSilence(status) {
  return status === 0
    ? t("The service did not answer.", "Le service n’a pas répondu.")
    : t(`The service could not answer (HTTP ${status}).`, `Le service n’a pas pu répondre (HTTP ${status}).`);
}
