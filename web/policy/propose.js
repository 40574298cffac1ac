// @ts-check
/** The buttons with which a result proposes entries. Nothing changes until the policy is saved. */
import { hasScope } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { draft } from "./draft.js";

/** @import { AnyMessage, Indicator } from "../../analysis/contract.ts" */
/** @import { Additions } from "../../policies/mod.ts" */

/** A policy blocks no phone number, IBAN or wallet. @type {Partial<Record<Indicator["type"], string>>} */
const LISTS = { domain: "domains", url: "urls", email: "emails", ip: "ips", sha256: "hashes" };

/** @param {string} label @param {Additions} proposal */
function proposing(label, proposal) {
  function onclick() {
    draft.proposal = proposal;
    location.hash = "#/policy";
  }
  return hasScope("policy:manage") ? h("button", { type: "button", onclick }, label) : null;
}

/** @param {readonly Indicator[]} indicators */
export function blockButton(indicators) {
  /** @type {Record<string, string[]>} */
  const block = {};
  for (const { type, value, defanged } of indicators) {
    const list = LISTS[type];
    // A policy reads defanged values as meant, and they are safer to paste. A URL may hold marks that would not come back.
    if (list && (type !== "url" || /^https?:/.test(value))) {
      (block[list] ??= []).push(type === "url" ? value : defanged);
    }
  }
  return Object.keys(block).length ? proposing(t("Block…", "Bloquer…"), { block }) : null;
}

/** @param {AnyMessage} analysis */
export function allowButton({ message: { from: { address } } }) {
  return address ? proposing(t("Allow sender…", "Autoriser l’expéditeur…"), { allow: [address.toLowerCase()] }) : null;
}
