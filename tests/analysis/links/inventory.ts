import { Omissions } from "../../../analysis/common/omissions.ts";
import { scanHtml } from "../../../analysis/html/mod.ts";
import { type FoundLink, inventoryLinks, LinkTally } from "../../../analysis/links/mod.ts";

export function inventory(found: FoundLink[], omissions = new Omissions()) {
  return inventoryLinks(found, { senderDomain: "mail.sender.example", omissions, tally: new LinkTally() });
}

export function judge(raw: string, text?: string) {
  return inventory([{ raw, source: "href", text }])[0];
}

export function linksOf(html: string) {
  return inventory(scanHtml(html).links).map(({ link }) => link);
}

export function safeLink(url: string) {
  return `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(url)}&data=05`;
}
