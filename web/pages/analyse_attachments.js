// @ts-check
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge } from "../widgets.js";
import { label } from "./analyse_labels.js";
import { aside, defang, mono } from "./analyse_parts.js";

/** @typedef {import("../../analysis/schema.ts").Entry} Entry */

/** Deeper paths stay whole on the last level, which keeps them readable on a phone. */
const MAX_TREE_DEPTH = 6;

/** @param {number} bytes */
function formatSize(bytes) {
  const power = bytes < 1e3 ? 0 : bytes < 1e6 ? 1 : 2;
  const amount = (bytes / 1000 ** power).toLocaleString(lang(), { maximumFractionDigits: 1 });
  return `${amount}\u00a0${["", "k", "M"][power]}${t("B", "o")}`;
}

/** @param {Node} name @param {Omit<Entry, "name" | "sha256" | "encrypted"> & {encrypted?: boolean}} file */
const fileLine = (name, { size, detected_type, dangerous, encrypted }) =>
  h(
    "div",
    { class: "row" },
    name,
    aside([size !== null && formatSize(size), detected_type].filter(Boolean).join(" · ")),
    dangerous && badge(t("Risky", "À risque"), "danger"),
    encrypted && badge(label("encrypted"), "warning"),
  );

/** @param {Entry[]} entries An archive comes before what it holds. */
function tree(entries) {
  const root = h("ul", { class: "tree" });
  /** @type {Map<string, HTMLElement>} The list under each path. */
  const lists = new Map();
  /** @param {HTMLElement} parent @param {Node} line */
  const branch = (parent, line) => parent.appendChild(h("li", null, line)).appendChild(h("ul", { class: "tree" }));
  for (const entry of entries) {
    const steps = entry.name.split("/");
    const name = steps.splice(Math.min(steps.length, MAX_TREE_DEPTH) - 1).join("/");
    let [parent, path] = [root, ""];
    for (const step of steps) {
      path += `${step}/`;
      parent = lists.get(path) ?? branch(parent, mono(`${step}/`));
      lists.set(path, parent);
    }
    lists.set(`${entry.name}/`, branch(parent, fileLine(mono(name), entry)));
  }
  return root;
}

/** @param {import("../../analysis/schema.ts").Attachment} file */
export const attachment = (file) =>
  h(
    "div",
    { class: "attachment" },
    fileLine(h("strong", null, file.filename ?? t("No name", "Sans nom")), {
      ...file,
      detected_type: file.detected_type ?? file.content_type,
    }),
    tree(file.entries),
    file.findings.map(({ kind, file, detail }) =>
      h("div", { class: "row" }, badge(label(kind), "warning"), mono(defang(detail)), file !== detail && aside(file))
    ),
  );
