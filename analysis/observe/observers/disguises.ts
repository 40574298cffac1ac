/** Links that disguise where they lead. */
import { domainToUnicode } from "node:url";
import { baseDomain, isAligned, isPublicIp } from "../../common/mod.ts";
import { foldText } from "../../language/mod.ts";
import type { LinkFacts } from "../../links/mod.ts";
import { TENANT_HOSTS } from "../../policy/mod.ts";
import { bySender, type Observer, type Sighting } from "../observation.ts";
import { type Action, isClickable } from "../scene/actions.ts";
import { brandsOwning } from "../scene/brands.ts";
import { isListed, isPublicHost } from "../scene/hosts.ts";
import { labelOf, type Likeness, mixesScripts } from "../scene/lookalikes.ts";
import type { Scene } from "../scene/scene.ts";
import { anyLink, anyLinkInPassing, lureLink } from "./links.ts";
import { isProtected } from "./suspects.ts";

const MAX_SUBDOMAINS = 8;

/** A host that a link shows and does not lead to. One under another suffix, or of the same brand, is the same site. */
function falseHost({ shownHosts, host }: Action, isCounted: (shown: string) => boolean): string | false {
  const shown = shownHosts.find((shown) =>
    labelOf(shown) !== labelOf(host) && !brandsOwning(shown).some((brand) => brandsOwning(host).includes(brand)) &&
    isCounted(shown)
  );
  return !!shown && `${shown} → ${host}`;
}

function subdomainsOf(host: string): string[] {
  return host.slice(0, -baseDomain(host).length - 1).split(".").filter(Boolean).slice(0, MAX_SUBDOMAINS);
}

/** The runs of two or more subdomain labels, which read as a domain: `bank.example` in `bank.example.other.test`. */
function innerDomains(host: string): string[] {
  const labels = subdomainsOf(host);
  return labels.flatMap((_, start) =>
    labels.slice(start + 1).map((_, at) => labels.slice(start, start + at + 2).join("."))
  );
}

function isUnknown({ owner, host }: Action): boolean {
  return owner !== "vouched" && owner !== "tracker" && !isListed(host, TENANT_HOSTS);
}

/** The sender's own look-alike is observed as the sender's. */
function imitation(action: Action, { hosts, sender }: Scene, likenesses: Likeness[]): string | false {
  const found = isUnknown(action) && !isAligned(action.host, sender.domain) && hosts.imitation(action.host);
  return !!found && likenesses.includes(found.likeness) && `${action.host} ≈ ${found.of.name}`;
}

function isPublicAddress({ link, host }: Action): boolean {
  return link.flags.includes("ip") && /^[\d.]+$|:/.test(host) && isPublicIp(host);
}

function isScript({ dangerousScheme, destination }: LinkFacts): boolean {
  return dangerousScheme && destination.protocol === "javascript:";
}

function ofUrl({ href, hostname }: URL, scene: Scene): Sighting {
  return { evidence: href, suspects: hostname && isProtected(hostname, scene) ? [] : [{ type: "url", value: href }] };
}

/** A link that is only written in plain text may be a sample, or an address or Message-ID that runs into it. */
function userInfo(holds: (url: URL, link: LinkFacts) => boolean): Observer {
  return bySender((scene) =>
    scene.links.map((link) => {
      const url = isClickable(link) && [link.landing, link.url].find(({ username, password }) => username || password);
      return url && holds(url, link) && ofUrl(url, scene);
    })
  );
}

export const DISGUISES = {
  /** It shows another site than the sender's, and leads to an unknown one: no wrapper, nor the service that sent the mail. */
  link_shows_other_site: anyLink((action, { sender, auth }) =>
    (action.owner === "stranger" || action.owner === "open") &&
    !auth.passedDomains.some((mailer) => isAligned(mailer, action.host)) &&
    falseHost(action, (shown) => !isAligned(shown, sender.domain) && !action.wrappedHosts.includes(shown))
  ),
  lure_link_shows_other_site: lureLink((action) =>
    (action.owner === "stranger" || action.owner === "open") && falseHost(action, () => true)
  ),
  /** It shows an established site or the recipient's, and leads to the sender's own site or tracker. */
  lure_link_shows_known_site: lureLink((action, { hosts, recipient, sender }) =>
    falseHost(
      action,
      (shown) =>
        !isAligned(shown, sender.domain) &&
        (hosts.isEstablished(shown) || recipient.domains.includes(baseDomain(shown))),
    )
  ),
  link_shows_brand: anyLink((action, { sender, team }) =>
    action.owner === "sender" &&
    falseHost(action, (shown) => team.brands.owning(shown).some((brand) => !sender.owners.includes(brand)))
  ),
  link_tracker_shows_other_site: anyLinkInPassing((action, { sender }) =>
    action.opaque?.kind === "tracker" && falseHost(action, (shown) => !isAligned(shown, sender.domain))
  ),

  link_homoglyph: anyLink((action, scene) => imitation(action, scene, ["homoglyph"])),
  link_confusable: anyLink((action, scene) => imitation(action, scene, ["confusable"])),
  link_misspelt: anyLinkInPassing((action, scene) => !action.hosting && imitation(action, scene, ["misspelt"])),
  lure_link_imitates: lureLink((action, scene) => imitation(action, scene, ["misspelt", "combined", "other_suffix"])),
  link_brand_in_subdomains: anyLink((action, { team }) => {
    const inner = isUnknown(action) && innerDomains(action.host).find((domain) => team.brands.hasDomain(domain));
    return inner && `${action.host} ≈ ${inner}`;
  }),
  /** A stranger's host carries a brand's name, or the name of the recipient or of the forged sender. */
  lure_link_borrows_name: lureLink(({ host, owner }, { recipient, sender, team }) => {
    if (owner !== "stranger") return null;
    const labels = subdomainsOf(host), victims = [...recipient.domains, ...sender.isForged ? [sender.domain] : []];
    const name = victims.find((domain) => innerDomains(host).includes(domain)) ??
      labels.map((label) => team.brands.imitations.find(label)?.of).find((of) => of && !of.isCommonWord)?.name;
    return name && `${host} ≈ ${name}`;
  }),
  link_mixed_alphabets: anyLink(({ host }) => {
    if (!host.includes("xn--")) return null;
    const label = domainToUnicode(labelOf(host));
    const passesForAscii = !/\p{Script=Latin}/u.test(label) && /^[a-z\d-]+$/.test(foldText(label)) &&
      !/\.(?:xn--[^.]+|ru|su|ua|by|bg|rs|mk|kz|gr|am)$/.test(host);
    return (passesForAscii || domainToUnicode(host).split(".").slice(0, -1).some(mixesScripts)) &&
      `${host} (${domainToUnicode(host)})`;
  }),

  link_user_is_domain: userInfo(({ username }) =>
    /^(?:[a-z\d-]+\.)+[a-z]{2,}(?:$|[^a-z\d.])/i.test(username.slice(0, 300))
  ),
  link_user_in_anchor: userInfo((_, { link }) => link.sources.includes("href")),
  link_user_in_text: userInfo(() => true),
  /** A share counts wherever it is named, since showing it is enough to leak a sign-in. Plain text opens no share. */
  link_runs_code: bySender((scene) =>
    scene.links.map((link) => {
      if (!link.dangerousScheme || isScript(link)) return null;
      const isShare = /^(?:file|smb):$/.test(link.destination.protocol);
      const isLive = link.link.found_in !== null || link.link.sources.some((source) => source !== "text");
      return (isShare ? isLive && isPublicHost(link.destinationHost) : isClickable(link)) &&
        ofUrl(link.destination, scene);
    })
  ),
  /** Mail programs do not run these, and newsletters that were copied from a site carry them. */
  link_runs_script: bySender((scene) =>
    scene.links.map((link) => isScript(link) && isClickable(link) && ofUrl(link.destination, scene))
  ),
  link_ip: anyLink((action) => isPublicAddress(action) && action.landing.href),
  link_ip_disguised: anyLink((action) => isPublicAddress(action) && action.disguisedIp && action.raw),
  link_odd_port: anyLinkInPassing(({ landing, host, owner }) =>
    !!landing.port && owner !== "vouched" && isPublicHost(host) && landing.host
  ),
};
