/** Which link a request leads to. A link that merely sits elsewhere in the message is not the lure's. */
import { baseDomain } from "../../common/mod.ts";
import type { Label, Wording } from "../../language/mod.ts";
import type { Action } from "./actions.ts";
import { countedReading } from "./readings.ts";
import type { Sender } from "./sender.ts";

/** How far before and after a request, in characters, its link may stand. */
const REACH = { before: 200, after: 900 };
const MAX_NEEDLE_LENGTH = 24;
/** With no more hosts than this to choose from, a request leads to one of them wherever it stands. */
const MAX_FAR_HOSTS = 2;

const LINK_INTENTS = [
  "credentials",
  "shared_document",
  "fee",
  "refund",
  "workplace_notice",
  "legal_threat",
  "scan_code",
  "wallet_phrase",
  "prize",
  "payment_request",
  "data_request",
  "run_command",
  "tech_support",
  "investment",
  "job_offer",
] as const satisfies Label[];

/** The actions whose text or address stands near a quote, nearest first. One that follows it is nearer than one before. */
function actionsNear(quote: string, { text, actions }: { text: string; actions: Action[] }): Action[] {
  const at = [quote.slice(0, MAX_NEEDLE_LENGTH), quote.slice(-MAX_NEEDLE_LENGTH)].map((needle) => text.indexOf(needle))
    .find((index) => index >= 0);
  if (at === undefined) return [];
  const before = text.slice(Math.max(0, at - REACH.before), at),
    after = text.slice(at, at + quote.length + REACH.after);
  const distanceOf = (written: string) => {
    const needle = written.slice(0, 2 * MAX_NEEDLE_LENGTH), index = after.indexOf(needle);
    return index >= 0 ? index : before.includes(needle) ? after.length : Infinity;
  };
  return actions.map((action) => {
    const spellings = [...action.link.displayed_texts, action.raw].filter((written) => written.length > 1);
    return { action, distance: Math.min(...spellings.map(distanceOf)) };
  }).filter(({ distance }) => distance < Infinity).sort((a, b) => a.distance - b.distance).map(({ action }) => action);
}

export interface LureLinks {
  /** The unvouched actions near the request, nearest first. With none near, the first in the message. */
  links: Action[];
  /** False when that first one is a guess among several hosts, which is enough to doubt and not to block. */
  isSure: boolean;
}

export function findLureLinks(wording: Wording, { actions, sender }: { actions: Action[]; sender: Sender }): LureLinks {
  const isUnvouched = ({ owner }: Action) => owner !== "vouched", unvouched = actions.filter(isUnvouched);
  const [request] = LINK_INTENTS.flatMap((intent) => countedReading(wording, intent) ?? []);
  const near = request && unvouched.length ? actionsNear(request.quote, { text: wording.all, actions }) : [];
  // Anyone else can put a well-known site first as a decoy.
  if (near[0]?.owner === "vouched" && sender.hasEstablishedDomain && !sender.isForged && !sender.isUncheckedClaim) {
    return { links: [], isSure: true };
  }
  if (near.some(isUnvouched)) return { links: near.filter(isUnvouched), isSure: true };
  const isSure = new Set(unvouched.map(({ host }) => baseDomain(host))).size <= MAX_FAR_HOSTS;
  return { links: request || isSure ? unvouched.slice(0, 1) : [], isSure };
}
