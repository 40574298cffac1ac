// @ts-check
import { api } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge, copyButton, errorNotice } from "../widgets.js";
import { disclosure, fieldList, prose, schemaTree } from "./reference_schema.js";

/** @typedef {import("./reference_schema.js").Schema} Schema */
/** @typedef {Record<string, {schema: Schema}>} Content */
/**
 * @typedef {object} Operation
 * @property {string} method
 * @property {string} path
 * @property {string} summary
 * @property {{bearer?: string[]}[]} security
 * @property {(import("./reference_schema.js").Field & {in: string})[]} parameters
 * @property {{content: Content}} [requestBody]
 * @property {Record<string, {description: string, content: Content}>} responses
 */

export function render() {
  const list = h("div", { class: "stack" }, t("Loading…", "Chargement…"));
  api("/v1/openapi.json").then(({ paths, components: { schemas } }) => {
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
    list,
  );
}

/**
 * @param {Operation} operation
 * @param {Record<string, Schema>} schemas
 */
function describeOperation(operation, schemas) {
  const { method, path, summary, security, parameters, requestBody, responses } = operation;
  const scope = security.length ? security[0].bearer?.[0] ?? t("any key", "toute clé") : "public";
  const head = [
    badge(method, method === "GET" ? "info" : method === "DELETE" ? "danger" : "low"),
    h("code", {}, path),
    h("span", { class: "muted ref-summary" }, summary),
    badge(scope, "neutral"),
  ];
  const curl = curlLine(operation);
  const details = disclosure(
    head,
    () =>
      h(
        "div",
        { class: "ref-body" },
        h("div", { class: "ref-curl" }, h("pre", {}, curl), copyButton(curl)),
        parameters.length > 0 && [h("h2", {}, t("Parameters", "Paramètres")), fieldList(parameters, schemas)],
        requestBody &&
          [
            h("h2", {}, t("Request body", "Corps de la requête")),
            Object.entries(requestBody.content).map(([type, { schema }]) =>
              disclosure([h("code", {}, type)], () => schemaTree(schema, schemas))
            ),
          ],
        h("h2", {}, t("Responses", "Réponses")),
        Object.entries(responses).map(([status, { description, content }]) =>
          disclosure(
            [
              badge(status, Number(status) < 400 ? "low" : "warning"),
              h("span", { class: "ref-summary" }, prose(description.replace(/^- /gm, ""))),
            ],
            () => h("div", {}, Object.values(content).map(({ schema }) => schemaTree(schema, schemas))),
          )
        ),
      ),
  );
  details.className = "ref-operation";
  return details;
}

/** @param {Operation} operation */
function curlLine({ method, path, security, requestBody }) {
  const types = Object.keys(requestBody?.content ?? {});
  const [type, file] = types.includes("message/rfc822") ? ["message/rfc822", "message.eml"] : [types[0], "body.json"];
  const url = location.origin + path.replace(/\{(\w+)\}/g, (_, name) => `$${name.toUpperCase()}`);
  return [
    `curl ${method === "GET" ? "" : `-X ${method} `}"${url}"`,
    security.length > 0 && '-H "Authorization: Bearer $KEY"',
    type && `-H "Content-Type: ${type}" --data-binary @${file}`,
  ].filter(Boolean).join(" \\\n  ");
}
