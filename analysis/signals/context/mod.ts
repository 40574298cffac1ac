import { baseDomain, domainOf } from "../../common/mod.ts";
import type { Facts } from "../../facts.ts";
import { type Action, listActions } from "./actions.ts";
import { BRAND_IMITATIONS, brandsOwning } from "./brands.ts";
import { type Imitable, type Imitation, Imitations, labelOf } from "./lookalikes.ts";
import { type Lures, readLures } from "./lures.ts";
import { type Delivery, isFreeMail, readDelivery } from "./parties.ts";
import { readSender, type Sender } from "./sender.ts";

export { type Action, isClickable } from "./actions.ts";
export { BRAND_IMITATIONS, brandsInProse, brandsOwning, findBrands, isBrandDomain } from "./brands.ts";
export { isOneEdit, labelOf, mixesScripts, skeleton } from "./lookalikes.ts";
export { isFreeMail, isListed } from "./parties.ts";
export { namesLabel, plainProse } from "./sender.ts";
export { isGenericWord, joinedRuns, ROLE_WORDS, TITLE_WORDS, wordsOf } from "./words.ts";

/** The facts, with what several rules need to know of them worked out once. */
export interface Context extends Facts, Lures {
  delivery: Delivery;
  sender: Sender;
  /** Clickable links, without footers and social icons. */
  actions: Action[];
  /** The actions that nothing vouches for. Only a sender that names itself vouches for its own. */
  targets: Action[];
  /** The name that a domain imitates: a brand's, the organisation's or a correspondent's. */
  imitation(host: string): Imitation | null;
}

export function readContext(facts: Facts): Context {
  const { wording } = facts;
  const delivery = readDelivery(facts);
  const sender = readSender(facts, { delivery, wording });
  const actions = listActions(facts, { sender, delivery });
  // Whoever forges a domain does not control it, so a link there gains them nothing.
  const isSelfServed = sender.standing !== "named" && !(sender.isSpoofed && !sender.claimedBrand);
  const targets = actions.filter(({ owner, brands }) =>
    owner === "stranger" || (sender.standing === "masked" && owner === "unknown") ||
    (isSelfServed && owner === "sender" && !brands.length)
  );
  const imitation = imitationFinder([...delivery.ownDomains, ...wording.quotedFrom.map(domainOf)]);
  return {
    ...facts,
    ...readLures(facts, { sender, targets }),
    delivery,
    sender,
    actions,
    targets,
    imitation,
  };
}

function imitationFinder(correspondents: (string | null)[]): Context["imitation"] {
  const domains = new Set(
    correspondents.filter((domain) => domain && !isFreeMail(domain)).map((domain) => baseDomain(domain!)),
  );
  let ofAll: Imitations<Imitable> | undefined;
  const all = () => ofAll ??= imitationsOf([...domains]);
  const known = new Map<string, Imitation | null>();
  return (host) => {
    const domain = baseDomain(host);
    if (brandsOwning(host).length || isFreeMail(domain) || !/[a-z]$|xn--/.test(domain)) return null;
    if (!known.has(domain)) {
      // Naming the look-alike among the recipients must not excuse it.
      const others = domains.has(domain) ? imitationsOf([...domains].filter((name) => name !== domain)) : all();
      const label = labelOf(domain);
      known.set(domain, others.find(label) ?? BRAND_IMITATIONS.find(label));
    }
    return known.get(domain)!;
  };
}

function imitationsOf(domains: string[]): Imitations<Imitable> {
  return new Imitations(
    domains.map((name) => ({ name, label: labelOf(name), isCommonWord: labelOf(name).length < 5 })),
  );
}
