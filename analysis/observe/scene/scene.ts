/** The facts, with what several observers need to know of them worked out once. */
import type { Facts } from "../../facts.ts";
import type { EstablishedDomains } from "../../policy/mod.ts";
import { type Action, listActions } from "./actions.ts";
import { type Delivery, readDelivery } from "./delivery.ts";
import { Hosts } from "./hosts.ts";
import { findLureLinks, type LureLinks } from "./lure_link.ts";
import { readRecipient, type Recipient } from "./recipient.ts";
import { readSender, type Sender } from "./sender.ts";

export interface Scene extends Facts {
  /** False for a message that an outsider attached, who could write its receiver's headers too. */
  areHeadersVouched: boolean;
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
  areHeadersVouched: boolean;
}

export function readScene(facts: Facts, { established, areHeadersVouched }: SceneOptions): Scene {
  const recipient = readRecipient(facts, { areHeadersVouched });
  const delivery = readDelivery(facts);
  const hosts = new Hosts(established, [...recipient.domains, ...facts.wording.quotedFrom]);
  const sender = readSender(facts, { delivery, hosts });
  const actions = listActions(facts, { recipient, hosts, sender });
  const lureLinks = findLureLinks(facts.wording, { actions, sender });
  return { ...facts, areHeadersVouched, recipient, delivery, hosts, sender, actions, lureLinks };
}
