// @ts-check
/** @import { AnyMessage, Attachment } from "../../analysis/contract.ts" */
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge } from "../widgets.js";
import { finding } from "./findings.js";
import { DIGEST_NAMES } from "./links.js";
import { aside, facts, fold, longList, mono, RISK_RANK, riskBadge, row } from "./parts.js";

/** @typedef {Attachment["entries"][number]} Entry */

/** @param {number} bytes */
function formatSize(bytes) {
  const power = bytes < 1e3 ? 0 : bytes < 1e6 ? 1 : 2;
  const amount = (bytes / 1000 ** power).toLocaleString(lang(), { maximumFractionDigits: 1 });
  return `${amount}\u00a0${["", "k", "M"][power]}${t("B", "o")}`;
}

/** @param {Pick<Entry, "size" | "detected_type" | "dangerous">} file */
const traits = ({ size, detected_type, dangerous }) => [
  size !== null && h("span", { class: "result-aside figure" }, formatSize(size)),
  detected_type && aside(detected_type),
  dangerous && badge(t("Risky type", "Type à risque"), "neutral"),
];

/** @param {Partial<Record<keyof typeof DIGEST_NAMES, string | null>>} file */
const digests = (file) =>
  facts(
    /** @type {const} */ (["sha256", "sha1", "md5"]).map((
      name,
    ) => [DIGEST_NAMES[name], file[name] && mono(file[name])]),
  );

/** @param {AnyMessage} message */
export function attachmentList({ attachments, observables }) {
  const risks = new Map(observables.hashes.map(({ value, risk }) => [value, risk]));
  /** @param {Entry | Attachment} file */
  const riskOf = ({ sha256 }) => risks.get(sha256 ?? "") ?? "none";
  /** @template {Entry | Attachment} T @param {T[]} files */
  const worstFirst = (files) =>
    files.toSorted((a, b) => RISK_RANK[riskOf(b)] - RISK_RANK[riskOf(a)] || Number(b.dangerous) - Number(a.dangerous));
  /** @param {Entry} entry */
  const member = (entry) =>
    h(
      "div",
      { class: "member" },
      row(
        mono(entry.name),
        traits(entry),
        entry.encrypted && badge(t("Encrypted", "Chiffré"), "neutral"),
        riskBadge(riskOf(entry)),
      ),
      digests(entry),
    );
  return longList(worstFirst(attachments), (file) =>
    h(
      "div",
      { class: "attachment" },
      row(
        h("strong", null, file.filename ?? t("No name", "Sans nom")),
        traits({ ...file, detected_type: file.detected_type ?? file.content_type }),
        riskBadge(riskOf(file)),
      ),
      file.findings.length > 0 && longList(file.findings, finding),
      digests(file),
      file.entries.length > 0 && fold(
        `${t("Files inside", "Fichiers contenus")} (${file.entries.length})`,
        () => longList(worstFirst(file.entries), member),
      ),
    ));
}
