// @ts-check
import { h } from "../dom.js";
import { t } from "../i18n.js";

/**
 * @typedef {object} Schema The parts of a JSON Schema that are shown.
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [format]
 * @property {string} [description]
 * @property {unknown} [const]
 * @property {unknown[]} [enum]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema} [items]
 * @property {Schema} [additionalProperties]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [allOf]
 */
/** @typedef {{name: string, required: boolean, description?: string, schema: Schema}} Field */

const CONSTRAINTS = ["default", "minimum", "maximum", "minLength", "maxLength", "maxItems"];

/**
 * Builds its content when first opened, so that a recursive schema unfolds one level at a time.
 * @param {Node[]} head
 * @param {() => Node} build
 */
export function disclosure(head, build) {
  const details = h("details", {}, h("summary", {}, head));
  details.addEventListener("toggle", () => details.append(build()), { once: true });
  return details;
}

/** @param {string} text With code between backticks. */
export const prose = (text) => text.split("`").map((part, index) => index % 2 ? h("code", {}, part) : part);

/**
 * @param {Schema} schema
 * @param {Record<string, Schema>} schemas
 * @returns {HTMLElement}
 */
export function schemaTree(schema, schemas) {
  const shapes = shapesOf(schema, schemas);
  if (!shapes.length) return h("p", { class: "muted" }, h("code", {}, typeName(schema)), " ", schema.description);
  return h(
    "div",
    { class: "ref-tree" },
    shapes.map(({ properties = {}, required = [] }) =>
      fieldList(
        Object.entries(properties).map(([name, schema]) => ({
          name,
          schema,
          description: schema.description,
          required: required.includes(name),
        })),
        schemas,
      )
    ),
  );
}

/**
 * @param {Field[]} fields
 * @param {Record<string, Schema>} schemas
 */
export function fieldList(fields, schemas) {
  return h(
    "ul",
    { class: "ref-fields" },
    fields.map(({ name, required, description, schema }) => {
      const notes = [
        typeName(schema),
        required && t("required", "requis"),
        ...Object.entries(schema).map(([key, value]) => CONSTRAINTS.includes(key) && `${key} ${JSON.stringify(value)}`),
      ];
      const head = [
        h("code", {}, name),
        h("span", { class: "muted fine-print" }, ` ${notes.filter(Boolean).join(" · ")}`),
      ];
      return h(
        "li",
        {},
        shapesOf(schema, schemas).length ? disclosure(head, () => schemaTree(schema, schemas)) : head,
        description ? h("p", {}, prose(description)) : null,
      );
    }),
  );
}

/** @param {Schema} schema @returns {Schema[] | undefined} */
const variantsOf = (schema) => schema.anyOf ?? schema.oneOf ?? schema.allOf;

/** @param {string} reference */
const referenceName = (reference) => reference.slice(reference.lastIndexOf("/") + 1);

/**
 * The objects with fields that a schema stands for, through references, unions, arrays and maps.
 * @param {Schema} root
 * @param {Record<string, Schema>} schemas
 */
function shapesOf(root, schemas) {
  // A set visits what is added while it is walked, and each schema once.
  const reached = new Set([root]);
  for (const schema of reached) {
    if (schema.properties) continue;
    for (
      const inner of variantsOf(schema) ??
        [schema.$ref ? schemas[referenceName(schema.$ref)] : schema.items ?? schema.additionalProperties]
    ) {
      if (inner) reached.add(inner);
    }
  }
  return [...reached].filter((schema) => schema.properties);
}

/** @param {Schema} schema @returns {string} */
function typeName(schema) {
  if (schema.$ref) return referenceName(schema.$ref);
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.items) return `array<${typeName(schema.items)}>`;
  return (schema.enum ?? variantsOf(schema)?.map(typeName) ?? [schema.format ?? schema.type ?? "any"].flat()).join(
    " | ",
  );
}
