/** The links that a reader is meant to follow, and whose they are. */
import { baseDomain, isAligned } from "../../common/mod.ts";
import type { Facts } from "../../facts.ts";
import { isFooterText } from "../../language/mod.ts";
import type { LinkFacts } from "../../links/mod.ts";
import {
  FILE_SHARING,
  FORM_BUILDERS,
  FREE_HOSTING,
  IPFS_GATEWAYS,
  MEETING_SITES,
  OBJECT_STORAGE,
  PAYMENT_PROVIDERS,
  SENDING_PLATFORMS,
  SOCIAL_SITES,
  SURVEY_PROVIDERS,
  TENANT_HOSTS,
  TUNNELS,
} from "../../policy/mod.ts";
import { type Brand, brandsOwning } from "./brands.ts";
import { labelOf } from "./lookalikes.ts";
import { type Delivery, isFreeMail, isListed } from "./parties.ts";
import { namesLabel, type Sender } from "./sender.ts";

const FOOTER_PATH = /unsub|opt-?out|d[ée]sinscri|desabo|listinfo/i;
const SERVICES = [MEETING_SITES, PAYMENT_PROVIDERS, SENDING_PLATFORMS, SURVEY_PROVIDERS, TENANT_HOSTS, FILE_SHARING];

export type Hosting = "page" | "form" | "tunnel" | "ipfs" | "storage";

export interface Action extends LinkFacts {
  /** Where a click lands, as far as can be told: an opaque gateway stands for its hint. */
  host: string;
  /** The brands that own that host. */
  brands: readonly Brand[];
  /** The kind of place, when anyone can publish there. */
  hosting: Hosting | null;
  /**
   * `sender`: under its domain or name. `recipient`: their own organisation. `service`: a known brand or platform.
   * `unknown`: behind a tracker or gateway that cannot be read. `stranger`: anyone else's.
   */
  owner: "sender" | "recipient" | "service" | "unknown" | "stranger";
}

export function isClickable({ link, isInQrCode }: LinkFacts): boolean {
  return isInQrCode || link.sources.some((source) => source !== "image" && source !== "css" && source !== "header");
}

function isFooter({ link, landing, landingHost, opaque }: LinkFacts): boolean {
  if (link.displayed_texts.length) {
    if (link.displayed_texts.every(isFooterText)) return true;
  } else if (FOOTER_PATH.test(landing.pathname)) return true;
  return !opaque && isListed(landingHost, SOCIAL_SITES) && !hostingOf(landing, landingHost);
}

function hostingOf({ pathname }: URL, host: string): Hosting | null {
  if (isListed(host, IPFS_GATEWAYS) || /^\/ip[fn]s\/\w{30}/.test(pathname) || host.includes(".ipfs.")) return "ipfs";
  if (isListed(host, TUNNELS)) return "tunnel";
  if (isListed(host, OBJECT_STORAGE)) return /\.(?:[sx]?html?|svg)$|\/$/i.test(pathname) ? "storage" : null;
  if (isListed(host, FORM_BUILDERS)) return "form";
  if (host === "docs.google.com" && /^\/(?:forms|drawings)\/|\/pub$/.test(pathname)) return "form";
  return isListed(host, FREE_HOSTING) ? "page" : null;
}

export function listActions(facts: Facts, { sender, delivery }: { sender: Sender; delivery: Delivery }): Action[] {
  if (!facts.links.length) return [];
  const { fromDomain } = facts;
  const senderLabel = fromDomain && !sender.isFreeMail ? labelOf(fromDomain) : null;

  function ownerOf({ host, brands, hosting, opaque }: Omit<Action, "owner">): Action["owner"] {
    const label = labelOf(host);
    const isSenders = isAligned(host, fromDomain) || brands.some((brand) => sender.brands.includes(brand));
    if (hosting) {
      return isSenders && sender.standing === "named" && (hosting === "form" || host === fromDomain)
        ? "sender"
        : "stranger";
    }
    if (isFreeMail(baseDomain(host))) return "service";
    if (isSenders && !sender.isFreeMail && !sender.isSpoofed) return "sender";
    if (delivery.ownDomains.some((domain) => isAligned(domain, host))) return "recipient";
    if (opaque && (opaque.kind === "tracker" || (opaque.kind === "gateway" && !opaque.hint))) return "unknown";
    if (opaque?.kind !== "redirector" && (brands.length || SERVICES.some((list) => isListed(host, list)))) {
      return "service";
    }
    if (sender.standing === "named" && (label === senderLabel || namesLabel(sender.nameWords, label))) return "sender";
    return isSenders ? "sender" : "stranger";
  }

  // A real bounce is plain text that quotes other servers' help pages.
  const isAction = (link: LinkFacts) =>
    delivery.isReport ? link.isInQrCode || link.link.sources.includes("href") : isClickable(link);
  // The plain-text part spells out what a link shows, which is not where it leads.
  const shown = new Set(
    facts.links.filter(({ link }) => link.flags.includes("deceptive")).flatMap(({ shownHosts }) => shownHosts),
  );
  const isCaption = ({ link }: LinkFacts) => shown.has(link.host) && !link.sources.includes("href");
  const clickable = facts.links.filter((link) => isAction(link) && !isCaption(link) && !link.dangerousScheme);
  const main = clickable.filter((link) => !isFooter(link));
  // "Review your privacy settings" is no footer when it is all that a masked sender offers.
  const offered = main.length || sender.standing !== "masked" || delivery.isBulk ? main : clickable;
  return offered.map((link) => {
    const host = link.opaque?.hint ?? link.landingHost;
    const hosting = link.opaque && !link.opaque.hint ? null : hostingOf(link.landing, host);
    const action = { ...link, host, hosting, brands: hosting ? [] : brandsOwning(host) };
    return Object.assign(action, { owner: ownerOf(action) });
  });
}
