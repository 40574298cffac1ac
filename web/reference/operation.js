// @ts-check
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge, copyButton } from "../widgets.js";
import { disclosure, fieldList, prose, schemaTree } from "./schema.js";

/** @typedef {import("./schema.js").Schema} Schema */
/** @typedef {Record<string, {schema: Schema, example?: unknown}>} Content */
/**
 * @typedef {object} Described
 * @property {string} method
 * @property {string} path
 * @property {string} summary
 * @property {{bearer?: string[]}[]} security
 * @property {(import("./schema.js").Field & {in: string})[]} parameters
 * @property {{content: Content}} [requestBody]
 * @property {Record<string, {description: string, content: Content}>} responses
 */
/** @typedef {Described & {"x-codeSamples": {source: string}[]}} Operation */

/**
 * @param {Operation} operation
 * @param {Record<string, Schema>} schemas
 */
export function describeOperation(operation, schemas) {
  const { method, path, summary, security, parameters, requestBody, responses } = operation;
  const scope = security.length ? security[0].bearer?.[0] ?? t("any key", "toute clé") : "public";
  const head = [
    badge(method, method === "GET" ? "info" : method === "DELETE" ? "danger" : "low"),
    h("code", {}, path),
    h("span", { class: "muted ref-summary" }, summary),
    badge(scope, "neutral"),
  ];
  const curl = operation["x-codeSamples"][0].source.replaceAll("$BASE_URL", location.origin);
  const details = disclosure(
    head,
    () =>
      h(
        "div",
        { class: "ref-body" },
        h("div", { class: "ref-curl" }, h("pre", {}, curl), copyButton(curl)),
        sample(t("Sample body", "Exemple de corps"), requestBody ? [requestBody] : []),
        sample(t("Sample answer", "Exemple de réponse"), Object.values(responses)),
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

/** @param {string} title @param {{content: Content}[]} bodies One of which may hold an example. */
function sample(title, bodies) {
  const example = bodies.flatMap(({ content }) => Object.values(content)).find((each) => "example" in each)?.example;
  if (example === undefined) return null;
  const text = typeof example === "string" ? example : JSON.stringify(example, null, 2);
  // It scrolls, so the keyboard must reach it.
  return [h("h2", {}, title), h("pre", { class: "ref-sample", tabindex: 0, role: "group", "aria-label": title }, text)];
}
