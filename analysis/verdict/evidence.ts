import type { Lang } from "../../lang.ts";
import { defangText, truncate } from "../common/mod.ts";
import type { Observation, Sighting } from "../observe/mod.ts";

const MAX_ITEMS = 10;
const MAX_LENGTH = 400;

/** All that the paid observation saw, and the first sighting of each other one, which shows why it weighs so. */
export function sightingsOf([paid, ...others]: readonly Observation[]): Sighting[] {
  return [paid.sightings[0], ...others.map(({ sightings }) => sightings[0]), ...paid.sightings.slice(1)];
}

export function showEvidence(sightings: readonly Sighting[], lang: Lang): string[] {
  const texts = [...new Set(sightings.map(({ evidence }) => typeof evidence === "string" ? evidence : evidence[lang]))];
  const shown = texts.slice(0, MAX_ITEMS).map((text) => defangText(truncate(text, MAX_LENGTH)));
  return texts.length > shown.length ? [...shown, `… +${texts.length - shown.length}`] : shown;
}
