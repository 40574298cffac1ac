import type { Localized } from "../../lang.ts";
import type { Basis, IndicatorType } from "../vocabulary.ts";
import type { Scene } from "./scene/scene.ts";

/** A quotation from the message, or a sentence around one. It is defanged when shown. */
export type Evidence = string | Localized;

/** What would be worth blocking, if a signal is paid for the sighting that names it. */
export interface Suspect {
  type: IndicatorType;
  value: string;
}

export interface Sighting {
  evidence: Evidence;
  suspects?: readonly Suspect[];
}

/** A falsy entry is no sighting, which lets an observer be written as conditions. */
export type Sightings = readonly (Sighting | Evidence | false | "" | null | undefined)[];

export interface Observer {
  /** Who vouches for it. What the sender can write has basis `sender`, whatever else goes into it. */
  basis: Basis;
  see(scene: Scene): Sightings;
}

function observerOf(basis: Basis): (see: Observer["see"]) => Observer {
  return (see) => ({ basis, see });
}

export const byOperator = observerOf("operator");
export const byReceiver = observerOf("receiver");
export const bySender = observerOf("sender");

export function quoted(text: string): string {
  return `« ${text} »`;
}
