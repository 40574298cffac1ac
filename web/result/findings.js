// @ts-check
/** @import { Finding } from "../../analysis/contract.ts" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { aside, defangLinks } from "./parts.js";

/**
 * Each finding as a sentence. `bare` marks those whose detail adds nothing for a reader: a count, or a name shown above.
 * @type {Record<Finding["kind"], [en: string, fr: string, bare?: "bare"]>}
 */
const FINDINGS = {
  type_mismatch: ["Its content is not of the type that it claims", "Son contenu n’est pas du type annoncé"],
  executable: ["It is a program or a script", "C’est un programme ou un script", "bare"],
  container: ["It is a container that can carry programs", "C’est un conteneur qui peut porter des programmes", "bare"],
  disguised_name: ["Its name hides its real extension", "Son nom masque sa véritable extension"],
  encrypted: ["It holds encrypted content", "Son contenu est chiffré", "bare"],
  name_collision: ["Two of its files have the same name", "Deux de ses fichiers portent le même nom"],
  credential_form: [
    "It has a form that asks for a password or a card",
    "Un formulaire y demande un mot de passe ou une carte",
  ],
  script: ["It holds a script", "Il contient un script"],
  redirect: ["It sends its reader to another page", "Il renvoie son lecteur vers une autre page"],
  smuggling: [
    "It builds a file or a page from encoded data",
    "Il fabrique un fichier ou une page à partir de données encodées",
  ],
  macro: ["It holds a macro", "Il contient une macro"],
  remote_object: ["It loads content from elsewhere", "Il charge un contenu distant"],
  dde: [
    "It holds a DDE command, which can start a program",
    "Il contient une commande DDE, qui peut lancer un programme",
  ],
  embedded_object: ["Another file is embedded in it", "Un autre fichier y est incorporé"],
  equation_object: ["It holds an Equation Editor object", "Il contient un objet de l’Éditeur d’équations", "bare"],
  pdf_launch: ["This PDF starts a program", "Ce PDF lance un programme"],
  pdf_script: ["This PDF holds a script", "Ce PDF contient un script"],
  pdf_auto_script: ["This PDF runs a script when it is opened", "Ce PDF exécute un script à l’ouverture"],
  pdf_single_page: ["This PDF has a single page", "Ce PDF n’a qu’une page", "bare"],
  shortcut_target: ["It is a shortcut that opens", "C’est un raccourci qui ouvre"],
  qr_code: ["It shows a QR code that reads", "Il montre un code QR qui contient"],
};

/** @param {Finding} finding */
export function finding({ kind, detail, file }) {
  const [en, fr, bare] = FINDINGS[kind];
  return h(
    "div",
    { class: "finding" },
    file && [aside(file), " "],
    t(en, fr),
    !bare && detail ? [t(": ", "\u00a0: "), h("span", { class: "mono" }, defangLinks(detail))] : ".",
  );
}
