// @ts-check
/** @import { CveMatch } from "../../cve/present/match_schemas.ts" */
import { api } from "../api.js";
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { fieldsOf, keepPlace, showAddress } from "./address.js";
import { matchAnswer } from "./match_answer.js";
import { cveFailure, field } from "./parts.js";

/**
 * @typedef {object} Check
 * @property {string} query The fields of its address: none for a file.
 * @property {File | undefined} file
 * @property {CveMatch} match
 * @property {import("./match_answer.js").Folds} folds
 * @property {import("./address.js").Place} place
 */

/** @type {Check | undefined} Outlives the page, since a file cannot be read again from an address. */
let last;

/** @param {URLSearchParams} fields */
export function affectedPanel(fields) {
  showAddress("affected", fields);
  const outcome = h("div", { class: "stack" });

  /** @param {Check} check */
  function show({ file, match, folds, place }) {
    const answer = matchAnswer(match, { fileName: file?.name, folds });
    outcome.replaceChildren(answer);
    keepPlace(answer, place);
  }

  /** @param {URLSearchParams} asked @param {File} [file] */
  async function check(asked, file) {
    const waiting = h("p", { class: "muted", role: "status" }, t("Checking…", "Vérification…"));
    outcome.replaceChildren(waiting);
    try {
      /** @type {CveMatch} */
      const match = await api(`/v1/cve/match?lang=${lang()}`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: file ?? JSON.stringify({ components: [componentOf(asked)] }),
      });
      if (!waiting.isConnected) return;
      show(last = { query: String(asked), file, match, folds: new Map(), place: { scrollY: 0, opened: null } });
    } catch (error) {
      waiting.replaceWith(cveFailure(error, () => check(asked, file)));
    }
  }

  /** @param {URLSearchParams} asked @param {File} [file] */
  function start(asked, file) {
    last = undefined;
    showAddress("affected", asked, { isNewEntry: true });
    check(asked, file);
  }

  if (last?.query === String(fields)) show(last);
  else if (fields.has("product")) check(fields);
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "cve-ask" }, productForm(fields, start), sbomZone((file) => start(new URLSearchParams(), file))),
    outcome,
  );
}

/** @param {URLSearchParams} fields */
function componentOf(fields) {
  const { vendor, product = "", version } = Object.fromEntries(fields);
  if (/^cpe:/i.test(product)) return { cpe: product, version };
  return /^pkg:/i.test(product) ? { purl: product, version } : { vendor, product, version };
}

/** @param {URLSearchParams} fields @param {(fields: URLSearchParams) => void} onAsk */
function productForm(fields, onAsk) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    onAsk(fieldsOf(/** @type {HTMLFormElement} */ (event.currentTarget)));
  }
  return h(
    "form",
    { class: "card stack", onsubmit },
    h(
      "div",
      { class: "form-fields" },
      field({ name: "product", label: t("Product", "Produit"), required: true }, fields),
      field({ name: "version", label: "Version" }, fields),
      field({ name: "vendor", label: t("Vendor (optional)", "Éditeur (facultatif)") }, fields),
    ),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary" }, t("Check", "Vérifier")),
      h(
        "span",
        { class: "muted fine-print" },
        t(
          "The product may also be a CPE name or a package URL.",
          "Le produit peut aussi être un nom CPE ou une URL de paquet.",
        ),
      ),
    ),
  );
}

/** @param {(file: File) => void} onFile */
function sbomZone(onFile) {
  const input = /** @type {HTMLInputElement} */ (h("input", { type: "file", onchange: () => take(input.files) }));
  const refusal = h(
    "p",
    { class: "notice warning", role: "alert", hidden: true },
    t("Drop one file at a time.", "Déposez un seul fichier à la fois."),
  );
  const zone = h(
    "div",
    { class: "card stack cve-drop" },
    h(
      "label",
      { class: "stack" },
      t("Or drop an SBOM here (CycloneDX JSON)", "Ou déposez ici un SBOM (CycloneDX JSON)"),
      input,
    ),
    refusal,
  );

  /** @param {FileList | null | undefined} files */
  function take(files) {
    const [file, another] = files ?? [];
    refusal.hidden = !another;
    if (file && !another) onFile(file);
    // So that the same file, once edited, can be chosen again.
    input.value = "";
  }

  for (const type of /** @type {const} */ (["dragenter", "dragover", "dragleave", "drop"])) {
    zone.addEventListener(type, (event) => {
      event.preventDefault();
      // A drop that reaches the page goes to the queue of messages.
      event.stopPropagation();
      zone.classList.toggle("cve-over", type === "dragenter" || type === "dragover");
      if (type === "drop") take(event.dataTransfer?.files);
    });
  }
  return zone;
}
