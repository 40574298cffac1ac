export { FOREIGN_LINK, LINK_ASK, MONEY_ASK, UNVOUCHED_LINK } from "./conclusions.ts";
export type { Evidence, Sighting } from "./observation.ts";
export {
  basisOf,
  type Need,
  type Observation,
  OBSERVATION_IDS,
  type ObservationId,
  Observations,
  restsOnRequest,
} from "./observations.ts";
export { readScene, type Scene } from "./scene/scene.ts";
export { Team } from "./scene/team.ts";
export { comesFromOutside, isFromColleague, readRecipient } from "./scene/recipient.ts";
