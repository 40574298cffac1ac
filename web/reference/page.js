// @ts-check
import { api } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { errorNotice } from "../widgets.js";
import { describeOperation } from "./operation.js";
import { prose } from "./schema.js";

/**
 * @typedef {object} OpenApi
 * @property {Record<string, Record<string, Omit<import("./operation.js").Operation, "path" | "method">>>} paths
 * @property {{schemas: Record<string, import("./schema.js").Schema>}} components
 */

export function render() {
  const list = h("div", { class: "stack" }, t("Loading…", "Chargement…"));
  /** @type {Promise<OpenApi>} */
  const answer = api("/v1/openapi.json");
  answer.then(({ paths, components: { schemas } }) => {
    const operations = Object.entries(paths).flatMap(([path, item]) =>
      Object.entries(item).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() }))
    );
    list.replaceChildren(...operations.map((operation) => describeOperation(operation, schemas)));
  }).catch((error) => list.replaceChildren(errorNotice(error)));
  return h(
    "div",
    { class: "stack" },
    h("h1", {}, t("API reference", "Référence de l'API")),
    h(
      "p",
      { class: "muted" },
      prose(
        t(
          "Send your key as `Authorization: Bearer` or `X-API-Key`. This page is drawn from the ",
          "Envoyez votre clé dans `Authorization: Bearer` ou `X-API-Key`. Cette page est tirée, en anglais, du ",
        ),
      ),
      h("a", { href: "/v1/openapi.json" }, t("OpenAPI document", "document OpenAPI")),
      ".",
    ),
    h(
      "p",
      { class: "muted" },
      prose(
        t(
          "Each example runs as it is once `KEY` holds your key. In the sample answers, long lists and documents are cut short.",
          "Chaque exemple s'exécute tel quel dès que `KEY` contient votre clé. Dans les exemples de réponse, les listes et documents longs sont abrégés.",
        ),
      ),
    ),
    list,
  );
}
