// @ts-check
/** The analysed messages as campaigns, grouped by the code of the `triage` command. */
import { Campaigns } from "../../campaigns/mod.js";

/** @import { Campaign, EmlAnalysis } from "../../analysis/contract.ts" */
/** @import { Item } from "./queue.js" */
/** @typedef {Item & { analysis: EmlAnalysis }} Analysed */
/** @typedef {{ id: number, campaign: Campaign, members: Analysed[] }} Group `id` is that of the member that came first. */

/** @param {Item} item @returns {item is Analysed} */
export const isAnalysed = (item) => item.analysis !== null;

/** Worst first, and so are the members of each. @param {Item[]} items @returns {Group[]} */
export function groupsOf(items) {
  const campaigns = new Campaigns(), byName = new Map(items.filter(isAnalysed).map((item) => [item.name, item]));
  for (const { analysis, name } of byName.values()) campaigns.add(analysis, name);
  return campaigns.list().map((campaign) => {
    const members = campaign.files.flatMap((name) => byName.get(name) ?? [])
      .sort((a, b) => b.analysis.verdict.score - a.analysis.verdict.score || a.id - b.id);
    return { id: Math.min(...members.map(({ id }) => id)), campaign, members };
  });
}
