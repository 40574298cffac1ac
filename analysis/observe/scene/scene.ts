/** The facts, with what several observers need to know of them worked out once. */
import type { Localized } from "../../../lang.ts";
import type { Facts } from "../../facts.ts";
import type { BlockLists, EstablishedDomains } from "../../policy/mod.ts";
import { type Action, listActions } from "./actions.ts";
import { type Delivery, readDelivery } from "./delivery.ts";
import { Hosts } from "./hosts.ts";
import { findLureLinks, type LureLinks } from "./lure_link.ts";
import { readRecipient, type Recipient } from "./recipient.ts";
import { readSender, type Sender } from "./sender.ts";
import { NO_STANDING, type Standing, type Team } from "./team.ts";

export interface Scene extends Facts {
  /** False for a message that an outsider attached, who could write its receiver's headers too. */
  areHeadersVouched: boolean;
  team: Team;
  standing: Standing;
  blockLists: BlockLists;
  /** Why each of the team's rules that could not be tried failed. Empty until they have been tried. */
  failedRules: Localized[];
  recipient: Recipient;
  delivery: Delivery;
  hosts: Hosts;
  sender: Sender;
  /** Clickable links, without footers and social icons. */
  actions: Action[];
  lureLinks: LureLinks;
}

export interface SceneOptions {
  established: EstablishedDomains;
  blockLists: BlockLists;
  team: Team;
  areHeadersVouched: boolean;
}

export function readScene(facts: Facts, { established, blockLists, team, areHeadersVouched }: SceneOptions): Scene {
  const recipient = readRecipient(facts, { areHeadersVouched });
  const delivery = readDelivery(facts);
  const standing = areHeadersVouched ? team.standingOf(facts) : NO_STANDING;
  const hosts = new Hosts(established, {
    correspondents: [...recipient.domains, ...facts.wording.quotedFrom],
    brands: team.brands,
    // In anyone else's mail, a vendor's tracker hides a destination like any other.
    vendors: standing.vendor ? team.vendors : new Set(),
  });
  const sender = readSender(facts, { delivery, hosts, team });
  const actions = listActions(facts, { recipient, hosts, sender });
  const lureLinks = findLureLinks(facts.wording, { actions, sender });
  const ofPolicy = { team, standing, blockLists, failedRules: [] };
  return { ...facts, ...ofPolicy, areHeadersVouched, recipient, delivery, hosts, sender, actions, lureLinks };
}
