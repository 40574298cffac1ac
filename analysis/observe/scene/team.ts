/** A team's policy, indexed once for all its messages. */
import { findParent, isWithin } from "../../common/mod.ts";
import type { HeaderFacts } from "../../facts.ts";
import { AddressRanges, BlockedEntries, type Policy } from "../../policy/mod.ts";
import type { BrandIndex } from "./brand_index.ts";
import { withPartners } from "./brands.ts";
import { Vips } from "./vips.ts";

/** What the policy grants a message, on the receiver's word. Each is its evidence, or null. */
export interface Standing {
  vendor: string | null;
  allowed: string | null;
  simulation: string | null;
}

export const NO_STANDING: Standing = { vendor: null, allowed: null, simulation: null };

type Simulation = Omit<Policy["simulations"][number], "ips"> & { ips: AddressRanges };

export class Team {
  /** The names that can be borrowed: the built-in brands' and the partners'. */
  readonly brands: BrandIndex;
  readonly vips: Vips;
  readonly vendors: ReadonlySet<string>;
  readonly blocked: BlockedEntries;
  readonly #allowed: Set<string>;
  readonly #simulations: Simulation[];

  constructor(policy: Policy) {
    this.brands = withPartners(policy.partners);
    this.vips = new Vips(policy.vips);
    this.vendors = new Set(policy.vendors);
    this.blocked = new BlockedEntries(policy.block);
    this.#allowed = new Set(policy.allow);
    this.#simulations = policy.simulations.map((each) => ({ ...each, ips: new AddressRanges(each.ips) }));
  }

  standingOf(facts: HeaderFacts): Standing {
    const { auth, message: { from, authors }, fromDomain } = facts;
    const simulation = this.#simulations.values().map((each) => proofOfSimulation(each, facts)).find(Boolean) ?? null;
    // With several authors, the receiver may have checked another than the one that is shown.
    const isProven = auth.authenticated && authors.every(({ address }) => address === from.address);
    if (!isProven || !fromDomain) return { ...NO_STANDING, simulation };
    const address = from.address!.toLowerCase();
    const allowed = this.#allowed.has(address) ? address : findParent(fromDomain, this.#allowed);
    return { vendor: findParent(fromDomain, this.vendors), allowed, simulation };
  }
}

function proofOfSimulation({ name, dkim_domains, ips, header }: Simulation, facts: HeaderFacts): string | null {
  const { auth: { signers, connectingIp }, message } = facts;
  if (header && !message.headers.has(header.toLowerCase())) return null;
  const signer = signers.find((signer) => dkim_domains.some((domain) => isWithin(signer, domain)));
  if (signer) return `${name}: dkim=pass header.d=${signer}`;
  return connectingIp && ips.find(connectingIp) ? `${name}: ← ${connectingIp}` : null;
}
