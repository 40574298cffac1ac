// @ts-check
/** @import { Cve } from "../../cve/present/schemas.ts" */
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { card } from "../widgets.js";
import { localText } from "./parts.js";

/** The API ends French advice with a paragraph that names this field when the English holds more. */
const POINTER = /(?:^|\n\n).*\bmitigation\.en\.$/;

/** @param {Cve["mitigation"]} advice */
export function adviceCard({ en, fr }) {
  if (!en && !fr) return null;
  const title = t("Mitigation", "Remédiation");
  if (lang() === "en" || (fr && !POINTER.test(fr))) return card(title, localText({ en, fr }, "cve-text"));
  const french = fr?.replace(POINTER, "");
  return card(
    title,
    french ? h("p", { class: "cve-text" }, french) : null,
    h(
      "p",
      { class: "muted" },
      french ? "Les consignes complètes, en anglais :" : "Ces consignes n'existent qu'en anglais :",
    ),
    h("p", { class: "cve-text", lang: "en" }, en),
  );
}
