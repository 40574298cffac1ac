// @ts-check
/** @import { Cve } from "../../cve/present/schemas.ts" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { card } from "../widgets.js";
import { folded } from "./parts.js";

/** @typedef {Cve["affected"][number]} Product */

const SHOWN_PRODUCTS = 8;
const SHOWN_RANGES = 12;

/** @param {Cve} cve */
export function versionsCard({ affected, products }) {
  const title = t("Affected products and versions", "Produits et versions concernés");
  if (affected.length) return card(title, folded(affected, describeProduct, { shown: SHOWN_PRODUCTS }));
  return card(
    title,
    products.length > 0 && folded(products, (name) => name, { shown: SHOWN_PRODUCTS }),
    h(
      "p",
      { class: "muted" },
      t(
        "No versions are stored: any may be affected.",
        "Aucune version n'est en base : toutes peuvent être concernées.",
      ),
    ),
  );
}

/** @param {Product} product */
function describeProduct({ vendor, product, ranges }) {
  const condition = t(" (on some platforms, or unsure)", " (sur certaines plateformes, ou incertain)");
  const texts = ranges.map((range) => describeRange(range) + (range.conditional ? condition : ""));
  return [
    h("strong", {}, [vendor, product].filter(Boolean).join(" ")),
    folded(texts.length ? texts : [anyVersion()], (text) => text, { shown: SHOWN_RANGES, style: "cve-ranges" }),
  ];
}

/** @param {Product["ranges"][number]} range */
function describeRange(range) {
  if ("version" in range) return range.version;
  const { from, from_inclusive, to, to_inclusive } = range;
  return [
    from && (from_inclusive ? t(`from ${from}`, `à partir de ${from}`) : t(`after ${from}`, `après ${from}`)),
    to && (to_inclusive ? t(`up to and including ${to}`, `jusqu'à ${to} incluse`) : t(`before ${to}`, `avant ${to}`)),
  ].filter(Boolean).join(", ") || anyVersion();
}

const anyVersion = () => t("any version may be affected", "toute version peut être concernée");
