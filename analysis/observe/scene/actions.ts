/** The links that a reader is meant to follow, and whose they are. */
import { baseDomain, isAligned } from "../../common/mod.ts";
import type { Facts } from "../../facts.ts";
import { isFooterText } from "../../language/mod.ts";
import type { LinkFacts } from "../../links/mod.ts";
import { OBJECT_STORAGE, SOCIAL_SITES } from "../../policy/mod.ts";
import { brandsOwning, findBrands } from "./brands.ts";
import type { Delivery } from "./delivery.ts";
import { type Hosting, hostingOf, type Hosts, isListed, isPublicHost, isShortener } from "./hosts.ts";
import { labelOf } from "./lookalikes.ts";
import { isGenericWord } from "./name_words.ts";
import type { Recipient } from "./recipient.ts";
import type { Sender } from "./sender.ts";

const FOOTER_PATH = /unsub|opt-?out|d[ée]sinscri|desabo|listinfo/i;
/** Shorter labels turn up inside other names by chance. */
const MIN_KIN_LABEL = 5;

/**
 * - `open`: anyone can publish there, or hide a destination behind it.
 * - `vouched`: an established site, the organisation's, an intranet's, or the one that a forger only pretends to be.
 * - `sender`: under the sender's own domain, which no list knows.
 * - `tracker`: behind a mailing service's or a gateway's link that cannot be read.
 * - `stranger`: anyone else's.
 */
export type Owner = "open" | "vouched" | "sender" | "tracker" | "stranger";

export interface Action extends LinkFacts {
  /** Where a click lands, as far as can be told: an opaque gateway stands for its hint. */
  host: string;
  hosting: Hosting | null;
  owner: Owner;
}

interface Parties {
  recipient: Recipient;
  delivery: Delivery;
  hosts: Hosts;
  sender: Sender;
}

export function isClickable({ link, isInQrCode }: LinkFacts): boolean {
  return isInQrCode || link.sources.some((source) => source !== "image" && source !== "css" && source !== "header");
}

export function isFooter({ link, landing }: Action): boolean {
  return link.displayed_texts.length ? link.displayed_texts.every(isFooterText) : FOOTER_PATH.test(landing.pathname);
}

/** An established sender's other domains mostly carry its name: `shop-mail.example` for `shop.example`. */
function isKin(host: string, { label, domain, hasEstablishedDomain, isForged }: Sender): boolean {
  const other = labelOf(host), names = domain.split(".").slice(0, -1).filter((name) => !isGenericWord(name));
  const bearsName = (label.length >= MIN_KIN_LABEL && other.includes(label)) || names.includes(other.split("-")[0]);
  return hasEstablishedDomain && !isForged && bearsName;
}

function ownerOf({ host, hosting, opaque }: Omit<Action, "owner">, { recipient, hosts, sender }: Parties): Owner {
  if (hosting || isListed(host, OBJECT_STORAGE) || opaque?.kind === "redirector") return "open";
  if (isShortener(host)) return brandsOwning(host).some((brand) => sender.brands.includes(brand)) ? "tracker" : "open";
  if (opaque && !opaque.hint) return "tracker";
  if (hosts.isEstablished(host) || recipient.organisation.includes(baseDomain(host))) return "vouched";
  if (!isPublicHost(host)) return "vouched";
  // A forger gains nothing by linking to the victim. Whoever also borrows a brand owns the domain, and set it up badly.
  if (isAligned(host, sender.domain)) return sender.isForged && !findBrands(sender.name).length ? "vouched" : "sender";
  return isKin(host, sender) ? "sender" : "stranger";
}

export function listActions({ links }: Facts, parties: Parties): Action[] {
  // A real bounce is plain text that quotes other servers' help pages.
  const isOffered = (link: LinkFacts) =>
    parties.delivery.isReport ? link.isInQrCode || link.link.sources.includes("href") : isClickable(link);
  // The plain-text part spells out what a link shows, which is not where it leads.
  const shown = new Set(
    links.filter(({ link }) => link.flags.includes("deceptive")).flatMap((link) => link.shownHosts),
  );
  const isCaption = ({ link }: LinkFacts) => shown.has(link.host) && !link.sources.includes("href");
  const clickable = links.filter((link) => isOffered(link) && !isCaption(link) && !link.dangerousScheme).map((link) => {
    const host = link.opaque?.hint ?? link.landingHost;
    const action = { ...link, host, hosting: link.opaque && !link.opaque.hint ? null : hostingOf(link.landing, host) };
    return Object.assign(action, { owner: ownerOf(action, parties) });
  }).filter(({ host, owner }) => owner === "open" || !isListed(host, SOCIAL_SITES));
  const main = clickable.filter((action) => !isFooter(action));
  // "Review your privacy settings" is no footer when it is all that the message offers.
  return main.length ? main : clickable;
}
