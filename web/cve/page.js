// @ts-check
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { emptyState } from "../widgets.js";
import { fullId, lastAddressOf } from "./address.js";
import { affectedPanel } from "./affected.js";
import { renderRecord } from "./record.js";
import { searchPanel } from "./search.js";
import { statsPanel } from "./stats.js";

/** @param {string} path `search` or `affected` with their fields as a query, or the id of a record. */
export function render(path) {
  const [name, ...query] = path.split("?");
  return h("div", { class: "stack" }, view(name, new URLSearchParams(query.join("?"))), nvdNotice());
}

/** @param {string} name @param {URLSearchParams} fields */
function view(name, fields) {
  const id = fullId(name);
  if (id) return renderRecord(id);
  if (name === "affected") return [heading("affected"), affectedPanel(fields)];
  if (["", "search", "stats"].includes(name)) return [heading("search"), statsPanel(), searchPanel(fields)];
  return [
    heading(null),
    emptyState(
      t("This address names no CVE", "Cette adresse ne désigne aucune CVE"),
      t("An id has the form CVE-2021-44228.", "Un identifiant a la forme CVE-2021-44228."),
    ),
  ];
}

/** @param {import("./address.js").Tab | null} current */
function heading(current) {
  const tabs =
    /** @type {const} */ ([["search", t("Search", "Recherche")], ["affected", t("Affected?", "Concerné ?")]]);
  return [
    h("h1", {}, t("Vulnerabilities", "Vulnérabilités")),
    h(
      "nav",
      { class: "cve-tabs", "aria-label": t("Vulnerabilities", "Vulnérabilités") },
      tabs.map(([tab, label]) =>
        h("a", tab === current ? { href: `#/cve/${tab}`, "aria-current": "page" } : { href: lastAddressOf(tab) }, label)
      ),
    ),
  ];
}

/** The NVD asks for these very words. */
function nvdNotice() {
  return h(
    "p",
    { class: "muted fine-print", lang: "en" },
    "This product uses data from the NVD API but is not endorsed or certified by the NVD.",
  );
}
