/** What the team's policy says of the message. */
import { baseDomain } from "../../common/mod.ts";
import { byOperator } from "../observation.ts";
import { proofOfColleague } from "../scene/recipient.ts";
import type { Scene } from "../scene/scene.ts";
import { findBlocked } from "./blocked.ts";
import { senderSuspects } from "./suspects.ts";

function isColleague(scene: Scene): boolean {
  const { sender, recipient, delivery, areHeadersVouched } = scene;
  return (recipient.organisation.includes(baseDomain(sender.domain)) && !delivery.isUnproven) ||
    (areHeadersVouched && proofOfColleague(scene, recipient) !== null);
}

export const TEAM = {
  sender_vendor: byOperator(({ standing }) => [standing.vendor]),
  sender_allowed: byOperator(({ standing }) => [standing.allowed]),
  simulation: byOperator(({ standing }) => [standing.simulation]),
  /** A listed person's name, on a message that is not theirs, a colleague's or a vendor's. */
  name_is_vip: byOperator((scene) => {
    const { sender, team, standing, delivery } = scene;
    // With no name, a mail program shows the mailbox in its place.
    const named = team.vips.named(sender.name || sender.mailboxWords.join(" "));
    if (!named.length || standing.vendor || isColleague(scene)) return [];
    const isTheirs = !delivery.isUnproven && named.some(({ addresses }) => addresses.includes(sender.address));
    return [!isTheirs && { evidence: `${named[0].name} ≠ ${sender.shown}`, suspects: senderSuspects(scene) }];
  }),
  blocked: byOperator(findBlocked),
  attached_blocked: byOperator(({ attached }) =>
    attached.flatMap(({ verdict }) => verdict.signals).filter(({ id }) => id === "policy_blocked")
      .flatMap(({ evidence }) => evidence)
  ),
  rule_failed: byOperator(({ failedRules }) => failedRules),
};
