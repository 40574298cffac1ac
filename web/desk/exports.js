// @ts-check
/** The export buttons of a campaign and of the whole queue. */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { download } from "../result/download.js";
import { errorNotice } from "../widgets.js";
import { joinBundles, joinEvents, toCsv, toIndicators } from "./formats.js";
import { reasonOf } from "./problem.js";
import { queue } from "./queue.js";

/** @import { EmlAnalysis } from "../../analysis/contract.ts" */
/** @import { Group } from "./groups.js" */
/** @typedef {{ stem: string, groups: Group[], failures?: { name: string, error: unknown }[] }} Exported */

const MAX_STEM_LENGTH = 80;

/** The file, folder or archive that the first name comes from. @param {string[]} names */
export function stemOf(names) {
  const sources = [...new Set(names.map((name) => name.replace(/(?:\/.*|#\d+)?(?: \(\d+\))?$/s, "")))];
  const stem = (sources[0] ?? "").replace(/\.\w{1,5}$/, "").replace(/[^\p{L}\p{N}._-]+/gu, "_").slice(
    0,
    MAX_STEM_LENGTH,
  );
  return sources.length > 1 ? `${stem}+${sources.length - 1}` : stem;
}

/** @template {"stix" | "misp"} K @param {Group[]} groups @param {K} section */
async function sectionsOf(groups, section) {
  /** @type {EmlAnalysis[K][]} */
  const sections = [];
  for (const { campaign, members } of groups) {
    const blocked = new Set(campaign.indicators.map(({ value }) => value));
    for (const item of members) {
      // The forward of an exercise has indicators of its own, which its campaign knows better than to block.
      const { indicators } = item.analysis,
        isSpared = indicators.length > 0 && !indicators.some(({ value }) => blocked.has(value));
      if (!isSpared) sections.push((await queue.whole(item))[section]);
    }
  }
  return sections;
}

/** @param {unknown} value */
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
/** @param {Exported} exported */
const campaignsOf = ({ groups }) => groups.map(({ campaign }) => campaign);
/** @param {Exported} exported */
const unreadableOf = ({ failures = [] }) =>
  failures.map(({ name, error }) => ({ file: name, reason: reasonOf(error) }));

/** @returns {[label: string, extension: string, write: (exported: Exported) => string | Promise<string>][]} */
const formats = () => [
  ["JSON", "json", (exported) => json({ campaigns: campaignsOf(exported), unreadable: unreadableOf(exported) })],
  ["CSV", "csv", (exported) => toCsv(campaignsOf(exported))],
  [t("Indicators", "Indicateurs"), "indicators.txt", (exported) => toIndicators(campaignsOf(exported))],
  ["STIX", "stix.json", async ({ groups }) => json(joinBundles(await sectionsOf(groups, "stix")))],
  ["MISP", "misp.json", async ({ groups }) => json(joinEvents(await sectionsOf(groups, "misp")))],
];

/** @param {string} title @param {() => Exported} gather Called at the click, since the queue goes on meanwhile. */
export function exportButtons(title, gather) {
  const failure = h("div");
  const buttons = formats().map(([label, extension, write]) => {
    const button = h("button", { type: "button", onclick }, label);
    async function onclick() {
      if (button.ariaDisabled) return;
      button.ariaDisabled = "true";
      failure.replaceChildren();
      try {
        const exported = gather();
        download(`${exported.stem}.${extension}`, await write(exported));
      } catch (error) {
        failure.append(errorNotice(error));
      }
      button.ariaDisabled = null;
    }
    return button;
  });
  const caption = h("span", { class: "muted" }, title);
  return h("div", { class: "queue-exports", role: "group", "aria-label": title }, caption, buttons, failure);
}
