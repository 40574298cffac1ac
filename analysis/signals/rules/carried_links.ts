/** Links that travel in a picture or a file, where a gateway does not rewrite them. */
import type { Action, Context } from "../context/mod.ts";
import { rule } from "../rule.ts";
import { findingsOf } from "./file_contents.ts";
import { lureEvidence } from "./shared.ts";

/** A cover note and its signature. */
const MAX_COVER_NOTE_LENGTH = 600;

function targetsIn({ targets }: Context, label: string): Action[] {
  return targets.filter(({ link }) => link.found_in === label);
}

export const CARRIED_LINK_RULES = [
  rule({
    id: "qr_code_link",
    label: { en: "A QR code leads to an unrelated site", fr: "Un code QR mène à un site sans rapport" },
    description: {
      en:
        "A QR code in a picture or a PDF holds a link that nothing vouches for; worse with a lure. Spares tickets, payment codes and cards.",
      fr:
        "Un code QR d'une image ou d'un PDF contient un lien que rien ne cautionne ; pire avec un leurre. Épargne les billets, les codes de paiement et les cartes de visite.",
    },
    weights: ["notable", "strong"],
    attack: ["T1566.002", "T1027"],
    detect({ targets, lures, sender }) {
      // Every ticket says to scan its code.
      const isBait =
        !!(lures.credentials ?? lures.shared_document ?? lures.workplace_notice ?? lures.fee ?? lures.refund) ||
        sender.standing === "masked";
      return targets.filter(({ isInQrCode }) => isInQrCode)
        .map(({ link, landing }) => ({
          weight: isBait ? "strong" : "notable",
          evidence: `${link.found_in} → ${landing.href}`,
        }));
    },
  }),
  rule({
    id: "pdf_link_lure",
    label: { en: "A PDF is only a way to a link", fr: "Un PDF ne sert qu'à mener à un lien" },
    description: {
      en:
        "A one-page PDF has one link, which nothing vouches for, and the message says little; worse with a lure. Spares invoices that link to their sender or a payment provider.",
      fr:
        "Un PDF d'une page a un seul lien, que rien ne cautionne, et le message dit peu de chose ; pire avec un leurre. Épargne les factures qui mènent à leur émetteur ou à un prestataire de paiement.",
    },
    weights: ["notable", "strong"],
    group: "thin",
    attack: ["T1566.001", "T1204.001"],
    detect(context) {
      const { wording, lures, actions } = context;
      if (wording.own.length > MAX_COVER_NOTE_LENGTH && !context.linkLure) return [];
      return findingsOf(context, "pdf_single_page").map(({ of: { label } }) => {
        const [target] = targetsIn(context, label);
        const isAlone = target && actions.every(({ link, host }) => link.found_in !== label || host === target.host);
        const weight = lures.credentials ?? lures.shared_document ? "strong" : "notable";
        return isAlone && !target.isInQrCode && { weight, evidence: `${label} → ${target.landing.href}` };
      });
    },
  }),
  rule({
    id: "calendar_lure",
    label: { en: "An invitation carries a lure", fr: "Une invitation transporte un leurre" },
    description: {
      en:
        "An invitation, which lands in the calendar by itself, holds a lure and a link that nothing vouches for. Spares Teams, Zoom, Meet and Webex meetings.",
      fr:
        "Une invitation, qui entre d'elle-même dans l'agenda, contient un leurre et un lien que rien ne cautionne. Épargne les réunions Teams, Zoom, Meet et Webex.",
    },
    weights: ["notable"],
    attack: ["T1566.001", "T1566.002"],
    detect: (context) =>
      context.attachments.filter(({ type }) => type === "calendar").map(({ label }) => {
        const targets = targetsIn(context, label);
        return targets.length > 0 && context.linkLure && `${label}: ${lureEvidence(context.linkLure, targets)}`;
      }),
  }),
];
