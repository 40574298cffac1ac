/** What the message asks of its reader. The less there is to vouch for it, the looser the wording that counts. */
import { domainOf } from "../../common/domains.ts";
import type { Facts } from "../../facts.ts";
import { SHORTENERS } from "../../lists/shorteners.ts";
import { type Hints, type LureFamily, readHints, readWording, type Wording } from "../../wording/mod.ts";
import type { Action } from "./actions.ts";
import { type Delivery, isFreeMail } from "./parties.ts";
import type { Sender } from "./sender.ts";

/** Under this, the sender's own words only introduce what is quoted. */
const MAX_COVER_NOTE_LENGTH = 200;

const THROUGH_LINK: readonly LureFamily[] = [
  "credentials",
  "shared_document",
  "fee",
  "refund",
  "workplace_notice",
  "legal_threat",
];
const LINK_LURES: readonly LureFamily[] = [...THROUGH_LINK, "wallet_phrase", "prize", "scan_code"];
const MONEY_LURES: readonly LureFamily[] = ["payment_change", "gift_card", "payment_request", "data_request"];
/** Honest mail has no use for these. */
const SCAM_LURES: readonly LureFamily[] = ["callback", "tech_support", "extortion", "advance_fee", "run_command"];

export interface Lures {
  /** A quotation for each family. */
  lures: Wording["lures"];
  /** The first of those that work through a link, when there is a target. */
  linkLure: string | null;
  /** The first of those that work through a reply or a transfer. */
  moneyLure: string | null;
  hasLure: boolean;
  hints(): Hints;
}

interface Circumstances {
  delivery: Delivery;
  sender: Sender;
  targets: Action[];
}

export function readLures(facts: Facts, circumstances: Circumstances): Lures {
  const { wording, message: { subject } } = facts, { sender, targets } = circumstances;
  let read: Hints | undefined;
  const hints = () => read ??= readHints({ subject, own: wording.own });
  const lures = { ...wording.lures };
  const borrow = (families: readonly LureFamily[], from: () => Wording["lures"]) => {
    for (const family of families) if (!lures[family] && from()[family]) lures[family] = from()[family];
  };
  if (targets.length && wording.quoted && wording.own.length < MAX_COVER_NOTE_LENGTH && wording.isForwardSubject) {
    const inner = readWording({ subject: "", body: wording.quoted.replace(/^[> ]+|^[\p{L} -]{1,12}:.*/gmu, "") });
    borrow(THROUGH_LINK, () => inner.lures);
  }
  borrow(looseFamilies(facts, { ...circumstances, hints }), () => hints().lures);

  // Work in progress lives on free hosting, and often has a sign-in page.
  const showsDraft = sender.standing !== "masked" && targets.length > 0 &&
    targets.every(({ hosting }) => hosting === "page") &&
    hints().has("draft") && !hints().has("trouble");
  if (showsDraft) { for (const family of THROUGH_LINK) delete lures[family]; }

  const first = (families: readonly LureFamily[]) => families.map((family) => lures[family]).find(Boolean) ?? null;
  const linkLure = targets.length ? first(LINK_LURES) : null;
  const moneyLure = first(MONEY_LURES);
  const hasLure = linkLure !== null || (sender.standing !== "named" && (moneyLure ?? first(SCAM_LURES)) !== null);
  return { lures, linkLure, moneyLure, hasLure, hints };
}

function isShady({ hosting, chain, host, link }: Action): boolean {
  return !!hosting || SHORTENERS.has(host) || chain.some(({ kind }) => kind === "redirector") || link.risk === "danger";
}

/** The families for which a loose reading is enough, given who writes and where the links go. */
function looseFamilies(
  { message, wording }: Facts,
  { delivery, sender, targets, hints }: Circumstances & { hints(): Hints },
): LureFamily[] {
  if (sender.brands.length || (sender.isColleague && !targets.length)) return [];
  const isMailing = delivery.isBulk || delivery.isRelayed || delivery.isBounce;
  const isMasked = sender.standing === "masked";
  if (isMailing && !sender.claimedBrand && !(isMasked && sender.isRoleOnly)) return [];
  const families: LureFamily[] = [];
  if (
    targets.length &&
    (sender.claimedBrand || sender.isSpoofed || (isMasked && (sender.isRoleOnly || targets.length < 3)))
  ) {
    families.push(...THROUGH_LINK);
  } else if (targets.length && (hints().has("signIn") || (targets.some(isShady) && hints().has("trouble")))) {
    families.push("credentials");
  }
  if (sender.standing === "person" && targets.some(isShady)) families.push("legal_threat");
  if (sender.isColleague || sender.isPlatform) return families;

  families.push("payment_change");
  const isCold = !message.headers.has("in-reply-to");
  const repliesToFreeMail = message.replyTo.some(({ address }) =>
    address !== message.from.address && isFreeMail(domainOf(address))
  );
  const isUnknown = isMasked || repliesToFreeMail || (sender.isFreeMail && isCold);
  if (isUnknown || sender.standing === "person") families.push("extortion", "advance_fee", "gift_card");
  // A customer who wants a call about an order writes in the first person.
  if (isMasked || (isUnknown && !hints().has("self"))) families.push("callback");
  const quotesOthers = isCold && (wording.hasQuotedHeaders || wording.isReplySubject);
  const isPressing = !!(wording.lures.secrecy ?? wording.lures.availability);
  if (repliesToFreeMail || quotesOthers || isPressing) families.push("payment_request");
  const asksMoney = () =>
    MONEY_LURES.some((family) => wording.lures[family] ?? (families.includes(family) && hints().lures[family]));
  if (isUnknown && (wording.lures.availability || asksMoney())) families.push("secrecy");
  return families;
}
