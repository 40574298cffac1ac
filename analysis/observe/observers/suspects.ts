/** What a sighting offers for blocking. Never the organisation, a forged or established domain, or a shared host. */
import { baseDomain, domainOf, isAligned, isTenant } from "../../common/mod.ts";
import type { Suspect } from "../observation.ts";
import type { Action } from "../scene/actions.ts";
import { isFreeMail } from "../scene/hosts.ts";
import type { Scene } from "../scene/scene.ts";

/** With no word from the receiver on who the organisation is, any addressee but the sender may be it. */
export function isProtected(host: string, { hosts, recipient, sender }: Scene): boolean {
  const domain = baseDomain(host), isSenders = isAligned(host, sender.domain);
  const own = recipient.organisation.length || isSenders ? recipient.organisation : recipient.domains;
  return hosts.isEstablished(host) || own.includes(domain) || (isSenders && sender.isForged);
}

export function hostSuspects(host: string, scene: Scene): Suspect[] {
  // A partner's mailbox can be taken over, and its domain is still needed.
  if (!host || isProtected(host, scene) || scene.team.brands.owning(host).length) return [];
  return [{ type: /^[\d.]+$|:/.test(host) ? "ip" : "domain", value: host }];
}

/** A page on a shared host can be blocked by its URL. Its host can too, when one tenant has it alone. */
export function linkSuspects({ owner, host, hosting, landing, opaque }: Action, scene: Scene): Suspect[] {
  if (owner !== "open" && owner !== "tracker" && isProtected(host, scene)) return [];
  // What a gateway hides is unknown, and its own link is the recipient's.
  const url: Suspect[] = opaque?.kind === "gateway" ? [] : [{ type: "url", value: landing.href }];
  if (owner === "tracker") return url;
  if (owner !== "open") return [...url, ...hostSuspects(host, scene)];
  return hosting === "page" && isTenant(host) ? [...url, { type: "domain", value: host }] : url;
}

export function addressSuspects(address: string, scene: Scene): Suspect[] {
  const domain = domainOf(address);
  return domain && (isFreeMail(domain) || !isProtected(domain, scene)) ? [{ type: "email", value: address }] : [];
}

/** The From address, unless it may be a victim's: forged, or unproven at a domain that the message is also sent to. */
export function senderSuspects(scene: Scene): Suspect[] {
  const { sender, recipient, auth } = scene;
  const mayBeColleague = !auth.authenticated && !sender.isFreeMail &&
    recipient.addresses.some((address) => address !== sender.address && domainOf(address) === sender.domain);
  return sender.isForged || mayBeColleague ? [] : addressSuspects(sender.address, scene);
}

/** For a domain that was made to deceive. */
export function senderDomainSuspects(scene: Scene): Suspect[] {
  const address = senderSuspects(scene);
  return address.length ? [...address, ...hostSuspects(scene.sender.domain, scene)] : [];
}
