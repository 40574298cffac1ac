/** What the analysis of one message works with. */
import type { Lang } from "../lang.ts";
import type { InspectionScope } from "./attachments/mod.ts";
import { type Budget, Omissions } from "./common/mod.ts";
import type { IntentModel } from "./language/mod.ts";
import type { OpenPolicy } from "./open_policy.ts";
import type { BlockLists, EstablishedDomains } from "./policy/mod.ts";
import type { RelatedCve, Verified } from "./schema.ts";

export interface Task extends OpenPolicy {
  name: string | null;
  /** The message came as text, not as a file. */
  isText?: boolean;
  lang: Lang;
  verified?: Verified;
  budget: Budget;
  model: IntentModel;
  established: EstablishedDomains;
  blockLists: BlockLists;
  /** False inside a message that came from outside. */
  areHeadersVouched: boolean;
  onDamage: InspectionScope["onDamage"];
  depth: number;
  /** Gathers those of attached messages too. */
  relatedCves: RelatedCve[];
}

export function openScope({ budget, onDamage, depth, team, blockLists }: Task): InspectionScope {
  const omissions = new Omissions();
  return {
    budget: budget.reportingTo((omission) => omissions.add(omission)),
    omissions,
    onDamage,
    depth,
    needsAllDigests: team.blocked.hasShortHashes || !blockLists.isEmpty,
    blankPictures: new Set(),
  };
}
