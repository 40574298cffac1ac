import { Budget } from "../../../analysis/common/budget.ts";
import { Omissions } from "../../../analysis/common/omissions.ts";
import { scanHtml } from "../../../analysis/html/mod.ts";
import { type FoundLink, LinkInventory } from "../../../analysis/links/mod.ts";

export function inventory(found: FoundLink[], omissions = new Omissions()) {
  const budget = new Budget((omission) => omissions.add(omission));
  const links = new LinkInventory("mail.sender.example", { budget, omissions });
  links.add(found);
  return links.list();
}

export function judge(raw: string, text?: string) {
  return inventory([{ raw, source: "href", text }])[0];
}

export function linksOf(html: string) {
  return inventory(scanHtml(html, new Budget()).links).map(({ link }) => link);
}

export function safeLink(url: string) {
  return `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(url)}&data=05`;
}
