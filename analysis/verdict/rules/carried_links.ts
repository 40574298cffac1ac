/** Links that travel in a picture or a file, where a gateway does not rewrite them. */
import { TALK, VOUCHED } from "../excuses.ts";
import type { Rule } from "../rule.ts";

export const CARRIED_LINKS: Rule[] = [
  {
    id: "qr_code_link",
    label: { en: "A QR code leads to an unrelated site", fr: "Un code QR mène à un site sans rapport" },
    description: {
      en:
        "A QR code in a picture or a PDF holds a link that nothing vouches for; worse with a lure. Spares tickets, payment codes and cards.",
      fr:
        "Un code QR d'une image ou d'un PDF contient un lien que rien ne cautionne ; pire avec un leurre. Épargne les billets, les codes de paiement et les cartes de visite.",
    },
    category: "credential_phishing",
    attack: ["T1566.002", "T1027"],
    cases: [
      { weight: "notable", needs: ["link_in_qr_code"], sparedBy: ["sender_established"] },
      // Every ticket says to scan its code.
      {
        weight: "strong",
        needs: ["link_in_qr_code", [
          "asks_credentials",
          "asks_shared_document",
          "asks_workplace_notice",
          "asks_fee",
          "asks_refund",
          "name_is_role",
        ]],
      },
      { weight: "strong", needs: [["link_in_qr_code", "link_in_qr_code_own"], "sender_false"] },
    ],
  },
  {
    id: "pdf_link_lure",
    label: { en: "A PDF is only a way to a link", fr: "Un PDF ne sert qu'à mener à un lien" },
    description: {
      en:
        "A one-page PDF has one link, which nothing vouches for; worse with a lure. Spares invoices that link to their sender or a payment provider.",
      fr:
        "Un PDF d'une page a un seul lien, que rien ne cautionne ; pire avec un leurre. Épargne les factures qui mènent à leur émetteur ou à un prestataire de paiement.",
    },
    group: "thin",
    category: "credential_phishing",
    attack: ["T1566.001", "T1204.001"],
    cases: [
      { weight: "notable", needs: ["lure_link_is_pdf"], sparedBy: [...VOUCHED, "long_text"] },
      { weight: "strong", needs: ["lure_link_is_pdf", ["asks_credentials", "asks_shared_document"]] },
    ],
  },
  {
    id: "calendar_lure",
    label: { en: "An invitation carries a lure", fr: "Une invitation transporte un leurre" },
    description: {
      en:
        "An invitation, which lands in the calendar by itself, holds a lure and a link that nothing vouches for. Spares Teams, Zoom, Meet and Webex meetings.",
      fr:
        "Une invitation, qui entre d'elle-même dans l'agenda, contient un leurre et un lien que rien ne cautionne. Épargne les réunions Teams, Zoom, Meet et Webex.",
    },
    category: "credential_phishing",
    attack: ["T1566.001", "T1566.002"],
    cases: [{ weight: "notable", needs: ["lure_link_in_calendar", "lure"] }],
    sparedBy: TALK,
  },
];
