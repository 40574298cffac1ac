import type { Localized } from "../../lang.ts";
import { DEFAULT_FILE_BYTES, explainSizeLimit } from "../upload/sizes.ts";

export const ERROR_TYPES = [
  "authentication_error",
  "permission_error",
  "invalid_request_error",
  "not_found_error",
  "rate_limit_error",
  "api_error",
] as const;

interface Entry extends Localized {
  status: number;
  type: typeof ERROR_TYPES[number];
}

export const ERRORS = {
  missing_api_key: {
    status: 401,
    type: "authentication_error",
    en: "No API key was sent. Put it in the header Authorization: Bearer, or in X-API-Key.",
    fr: "Aucune clé d'API n'a été envoyée. Placez-la dans l'en-tête Authorization: Bearer ou X-API-Key.",
  },
  invalid_api_key: {
    status: 401,
    type: "authentication_error",
    en: "The API key is not valid. Check that it was copied whole.",
    fr: "La clé d'API n'est pas valide. Vérifiez qu'elle a été copiée en entier.",
  },
  revoked_api_key: {
    status: 401,
    type: "authentication_error",
    en: "The API key has been revoked. Create a new one.",
    fr: "La clé d'API a été révoquée. Créez-en une nouvelle.",
  },
  expired_api_key: {
    status: 401,
    type: "authentication_error",
    en: "The API key has expired. Create a new one.",
    fr: "La clé d'API a expiré. Créez-en une nouvelle.",
  },
  api_key_in_url: {
    status: 400,
    type: "invalid_request_error",
    en: "A key in the URL ends up in logs. Send it in a header, and replace this one.",
    fr: "Une clé placée dans l'URL finit dans les journaux. Envoyez-la dans un en-tête et remplacez celle-ci.",
  },
  account_disabled: {
    status: 403,
    type: "permission_error",
    en: "The account of this key is disabled. Ask the operator of the service.",
    fr: "Le compte de cette clé est désactivé. Contactez l'exploitant du service.",
  },
  insufficient_scope: {
    status: 403,
    type: "permission_error",
    en: "The API key lacks the scope that this endpoint needs.",
    fr: "La clé d'API n'a pas la portée requise par ce point d'accès.",
  },
  rate_limited: {
    status: 429,
    type: "rate_limit_error",
    en: "The key's per-minute limit is reached. Wait for the seconds given in Retry-After.",
    fr: "La limite par minute de la clé est atteinte. Attendez le nombre de secondes indiqué par Retry-After.",
  },
  quota_exceeded: {
    status: 429,
    type: "rate_limit_error",
    en: "The key's daily quota is used up. It resets at 00:00 UTC.",
    fr: "Le quota quotidien de la clé est épuisé. Il est remis à zéro à 00:00 UTC.",
  },
  route_not_found: {
    status: 404,
    type: "not_found_error",
    en: "No endpoint has this path. GET /v1 lists them.",
    fr: "Aucun point d'accès n'a ce chemin. GET /v1 en donne la liste.",
  },
  method_not_allowed: {
    status: 405,
    type: "invalid_request_error",
    en: "The endpoint does not take this method. The Allow header lists those it takes.",
    fr: "Le point d'accès n'accepte pas cette méthode. L'en-tête Allow indique celles qu'il accepte.",
  },
  precondition_failed: {
    status: 412,
    type: "invalid_request_error",
    en: "Someone else changed it first, or since the ETag in If-Match was read. Read it again, and redo your change.",
    fr:
      "Un autre l'a modifié avant vous, ou depuis la lecture de l'ETag donné dans If-Match. Relisez-le et refaites votre modification.",
  },
  unsupported_media_type: {
    status: 415,
    type: "invalid_request_error",
    en:
      "Content-Type must be message/rfc822, application/octet-stream, application/vnd.ms-outlook, multipart/form-data or application/json.",
    fr:
      "Content-Type doit être message/rfc822, application/octet-stream, application/vnd.ms-outlook, multipart/form-data ou application/json.",
  },
  payload_too_large: {
    status: 413,
    type: "invalid_request_error",
    ...explainSizeLimit(DEFAULT_FILE_BYTES),
  },
  empty_body: {
    status: 400,
    type: "invalid_request_error",
    en: "No email was received. Send it as the body, the form field file, or the JSON field eml or eml_base64.",
    fr:
      "Aucun e-mail n'a été reçu. Envoyez-le dans le corps, le champ de formulaire file, ou le champ JSON eml ou eml_base64.",
  },
  invalid_json: {
    status: 400,
    type: "invalid_request_error",
    en: "The body is not valid JSON in UTF-8.",
    fr: "Le corps n'est pas du JSON valide en UTF-8.",
  },
  invalid_base64: {
    status: 400,
    type: "invalid_request_error",
    en: "eml_base64 is not valid base64. Use the standard alphabet with its padding; line breaks are allowed.",
    fr:
      "eml_base64 n'est pas du base64 valide. Utilisez l'alphabet standard avec son remplissage ; les sauts de ligne sont admis.",
  },
  invalid_parameter: {
    status: 400,
    type: "invalid_request_error",
    en: "A parameter has a bad value. error.param names it.",
    fr: "Un paramètre a une valeur incorrecte. error.param le désigne.",
  },
  invalid_eml: {
    status: 422,
    type: "invalid_request_error",
    en:
      "The file is not a readable email, or it passes a hard limit. If error.details.limit is set, treat it as suspicious.",
    fr:
      "Le fichier n'est pas un e-mail lisible ou dépasse une limite stricte. Si error.details.limit est présent, considérez-le comme suspect.",
  },
  cve_not_found: {
    status: 404,
    type: "not_found_error",
    en: "No CVE has this identifier.",
    fr: "Aucune CVE ne porte cet identifiant.",
  },
  cve_sources_unavailable: {
    status: 503,
    type: "api_error",
    en: "The CVE is not stored and the public sources cannot be reached. Try again later.",
    fr: "La CVE n'est pas en base et les sources publiques sont injoignables. Réessayez plus tard.",
  },
  server_busy: {
    status: 503,
    type: "api_error",
    en: "The server cannot take more messages now. Wait for the seconds given in Retry-After.",
    fr:
      "Le serveur ne peut plus accepter de messages pour l'instant. Attendez le nombre de secondes indiqué par Retry-After.",
  },
  internal_error: {
    status: 500,
    type: "api_error",
    en: "The server failed. Try again, and report the request_id if it fails again.",
    fr: "Le serveur a échoué. Réessayez, puis signalez le request_id si l'échec persiste.",
  },
} as const satisfies Record<string, Entry>;

export type ErrorCode = keyof typeof ERRORS;
export const ERROR_CODES = Object.keys(ERRORS) as ErrorCode[];

export type Catalogue = Record<ErrorCode, Entry>;

/** The catalogue of a server whose largest file is `fileBytes`. */
export function catalogueFor(fileBytes: number): Catalogue {
  return { ...ERRORS, payload_too_large: { ...ERRORS.payload_too_large, ...explainSizeLimit(fileBytes) } };
}
