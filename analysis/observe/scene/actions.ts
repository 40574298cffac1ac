/** The links that a reader is meant to follow, and whose they are. */
import { baseDomain, isAligned } from "../../common/mod.ts";
import type { Facts } from "../../facts.ts";
import { isFooterText } from "../../language/mod.ts";
import type { LinkFacts } from "../../links/mod.ts";
import { HOUSE_SHORTENERS, OBJECT_STORAGE, SOCIAL_SITES } from "../../policy/mod.ts";
import { type Hosting, hostingOf, type Hosts, isListed, isPublicHost, isShortener } from "./hosts.ts";
import { labelOf } from "./lookalikes.ts";
import { BAIT_WORDS, isGenericWord } from "./name_words.ts";
import type { Recipient } from "./recipient.ts";
import type { Sender } from "./sender.ts";

const FOOTER_PATH = /unsub|opt-?out|d[ée]sinscri|desabo|listinfo/i;
/** Shorter labels turn up inside other names by chance. */
const MIN_KIN_LABEL = 5;

/**
 * - `open`: anyone can publish there, or hide a destination behind it.
 * - `vouched`: an established site, the organisation's, or an intranet's.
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
  hosts: Hosts;
  sender: Sender;
}

export function isClickable({ link, isInQrCode }: LinkFacts): boolean {
  return isInQrCode || link.sources.some((source) => source !== "image" && source !== "css" && source !== "header");
}

export function isFooter({ link, landing }: Action): boolean {
  return link.displayed_texts.length ? link.displayed_texts.every(isFooterText) : FOOTER_PATH.test(landing.pathname);
}

/** A firm's other domains mostly carry its name: `shop-mail.example` for `shop.example`. Its impostors' add a bait. */
function isKin(host: string, { label, domain, isForged, isUncheckedClaim, isFreeMail }: Sender): boolean {
  const other = labelOf(host), words = other.split("-");
  const names = domain.split(".").slice(0, -1).filter((name) => !isGenericWord(name));
  const bearsName = (label.length >= MIN_KIN_LABEL && other.includes(label)) || names.includes(words[0]);
  return bearsName && !isForged && !isUncheckedClaim && !isFreeMail && !words.some((word) => BAIT_WORDS.has(word));
}

function ownerOf({ host, hosting, opaque }: Omit<Action, "owner">, { recipient, hosts, sender }: Parties): Owner {
  if (hosting || isListed(host, OBJECT_STORAGE) || opaque?.kind === "redirector") return "open";
  if (isShortener(host)) {
    return sender.brands.some(({ name }) => name === HOUSE_SHORTENERS.get(host)) ? "tracker" : "open";
  }
  if (opaque && !opaque.hint) return "tracker";
  if (hosts.isEstablished(host) || recipient.organisation.includes(baseDomain(host))) return "vouched";
  if (!isPublicHost(host)) return "vouched";
  return isAligned(host, sender.domain) || isKin(host, sender) ? "sender" : "stranger";
}

export function listActions({ links }: Facts, parties: Parties): Action[] {
  // The plain-text part spells out what a link shows, which is not where it leads.
  const shown = new Set(
    links.filter(({ link }) => link.flags.includes("deceptive")).flatMap((link) => link.shownHosts),
  );
  const isCaption = ({ link }: LinkFacts) => shown.has(link.host) && !link.sources.includes("href");
  const clickable = links.filter((link) => isClickable(link) && !isCaption(link) && !link.dangerousScheme).map(
    (link) => {
      const host = link.opaque?.hint ?? link.landingHost;
      const action = {
        ...link,
        host,
        hosting: link.opaque && !link.opaque.hint ? null : hostingOf(link.landing, host),
      };
      return Object.assign(action, { owner: ownerOf(action, parties) });
    },
  ).filter(({ host, owner }) => owner === "open" || !isListed(host, SOCIAL_SITES));
  const main = clickable.filter((action) => !isFooter(action));
  // "Review your privacy settings" is no footer when nothing else leads off the known sites.
  return main.some(({ owner }) => owner !== "vouched") ? main : clickable;
}
