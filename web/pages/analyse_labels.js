// @ts-check
import { t } from "../i18n.js";

/** @typedef {import("../../analysis/vocabulary.ts").Risk} Risk */
/** @typedef {import("../../analysis/vocabulary.ts").LinkFlag} LinkFlag */
/** @typedef {import("../../analysis/vocabulary.ts").FindingKind} FindingKind */
/** @typedef {import("../../analysis/schema.ts").Authentication["identities"][number]["role"]} Role */

/** Typed by the API's enumerations, so that a value without a label fails `deno check`.
 * @type {Record<Role | LinkFlag | FindingKind | Exclude<Risk, "none"> | "clock" | "slow", [string, string]>} */
const LABELS = {
  from: ["Author", "Auteur"],
  sender: ["Sender", "Expéditeur"],
  reply_to: ["Reply address", "Adresse de réponse"],
  return_path: ["Bounce address", "Adresse de retour"],
  dkim: ["DKIM signer", "Signataire DKIM"],
  message_id: ["Message identifier", "Identifiant du message"],

  info: ["Note", "À noter"],
  warning: ["Suspicious", "Suspect"],
  danger: ["Dangerous", "Dangereux"],

  clock: ["Clocks disagree", "Horloges décalées"],
  slow: ["Slow", "Lent"],

  deceptive: ["Misleading text", "Texte trompeur"],
  userinfo: ["Host hidden behind @", "Hôte masqué par @"],
  ip: ["IP address", "Adresse IP"],
  punycode: ["Punycode", "Punycode"],
  form: ["Form target", "Cible de formulaire"],
  shortener: ["Shortened", "Raccourci"],
  redirect: ["Redirect", "Redirection"],
  suspiciousTld: ["Often abused TLD", "Extension à risque"],
  port: ["Unusual port", "Port inhabituel"],
  http: ["Not encrypted", "Non chiffré"],
  tracking: ["Tracking", "Pistage"],
  external: ["Other domain", "Autre domaine"],

  type_mismatch: ["Not the type it claims", "Type autre qu’annoncé"],
  executable: ["Executable", "Exécutable"],
  container: ["Container", "Conteneur"],
  disguised_name: ["Disguised name", "Nom déguisé"],
  encrypted: ["Encrypted", "Chiffré"],
  name_collision: ["Name used twice", "Nom en double"],
  credential_form: ["Sign-in form", "Formulaire de connexion"],
  script: ["Script", "Script"],
  smuggling: ["File built by script", "Fichier créé par script"],
  macro: ["Macro", "Macro"],
  remote_object: ["Remote object", "Objet distant"],
  dde: ["DDE command", "Commande DDE"],
  embedded_object: ["Embedded object", "Objet incorporé"],
  equation_object: ["Equation object", "Objet Équation"],
  pdf_launch: ["Launches a program", "Lance un programme"],
  pdf_script: ["Script in a PDF", "Script dans un PDF"],
  pdf_auto_script: ["Script run on opening", "Script lancé à l’ouverture"],
  pdf_single_page: ["One-page PDF", "PDF d’une page"],
  shortcut_target: ["Shortcut target", "Cible du raccourci"],
  qr_code: ["QR code", "Code QR"],
};

/** @param {keyof typeof LABELS} value */
export const label = (value) => t(...LABELS[value]);
