/** What the message asks of its reader. */
import type { Facts } from "../../facts.ts";
import type { Label } from "../../language/mod.ts";
import type { Action } from "./actions.ts";
import type { Sender } from "./sender.ts";

const THROUGH_LINK: readonly Label[] = [
  "credentials",
  "shared_document",
  "fee",
  "refund",
  "workplace_notice",
  "legal_threat",
];
const LINK_LURES: readonly Label[] = [...THROUGH_LINK, "wallet_phrase", "prize", "scan_code"];
const MONEY_LURES: readonly Label[] = ["payment_change", "gift_card", "payment_request", "data_request"];
/** Honest mail has no use for these. */
const SCAM_LURES: readonly Label[] = ["callback", "tech_support", "extortion", "advance_fee", "run_command"];

export interface Lures {
  /** A quotation for each intent. */
  lures: Partial<Record<Label, string>>;
  /** The first of those that work through a link, when there is a target. */
  linkLure: string | null;
  /** The first of those that work through a reply or a transfer. */
  moneyLure: string | null;
  hasLure: boolean;
}

interface Circumstances {
  sender: Sender;
  targets: Action[];
}

export function readLures({ wording }: Facts, { sender, targets }: Circumstances): Lures {
  // A reply quotes other people's requests, but nobody quotes blackmail by chance.
  const asked = Object.entries(wording.readings).filter(([label, { source }]) =>
    source !== "quoted" || !wording.isReplySubject || label === "extortion"
  );
  const lures = Object.fromEntries(asked.map(([label, { quote }]) => [label, quote]));
  const first = (labels: readonly Label[]) => labels.map((label) => lures[label]).find(Boolean) ?? null;
  const linkLure = targets.length ? first(LINK_LURES) : null;
  const moneyLure = first(MONEY_LURES);
  const hasLure = linkLure !== null || (sender.standing !== "named" && (moneyLure ?? first(SCAM_LURES)) !== null);
  return { lures, linkLure, moneyLure, hasLure };
}
