import type { Basis } from "../vocabulary.ts";
import { CONCLUSIONS } from "./conclusions.ts";
import type { Sighting } from "./observation.ts";
import { ADDRESSES } from "./observers/addresses.ts";
import { ASKS } from "./observers/asks.ts";
import { BODY } from "./observers/body.ts";
import { CIRCUMSTANCES } from "./observers/circumstances.ts";
import { DISGUISES } from "./observers/disguises.ts";
import { EXCUSES } from "./observers/excuses.ts";
import { FILES } from "./observers/files.ts";
import { LINKS } from "./observers/links.ts";
import { RECEIVER } from "./observers/receiver.ts";
import { SENDER } from "./observers/sender.ts";
import type { Scene } from "./scene/scene.ts";

const OBSERVERS = {
  ...EXCUSES,
  ...RECEIVER,
  ...SENDER,
  ...ADDRESSES,
  ...ASKS,
  ...LINKS,
  ...DISGUISES,
  ...BODY,
  ...FILES,
  ...CIRCUMSTANCES,
};

export type ObservationId = keyof typeof OBSERVERS | keyof typeof CONCLUSIONS;
/** One observation, or any of several. */
export type Need = ObservationId | readonly ObservationId[];

const LINES: Partial<Record<ObservationId, readonly (readonly Need[])[]>> = CONCLUSIONS;
export const OBSERVATION_IDS = Object.keys({ ...OBSERVERS, ...CONCLUSIONS }) as ObservationId[];

export interface Observation {
  id: ObservationId;
  basis: Basis;
  /** One or more. */
  sightings: Sighting[];
}

/** Its basis where the receiver's headers can be believed. */
export function basisOf(id: ObservationId): Basis {
  return id in OBSERVERS ? OBSERVERS[id as keyof typeof OBSERVERS].basis : "sender";
}

/** What can be said of one message. Each observation is made when it is first asked for. */
export class Observations {
  readonly #scene: Scene;
  readonly #made = new Map<ObservationId, Observation | null>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** The first that holds. */
  find(need: Need): Observation | null {
    if (typeof need === "string") return this.#get(need);
    for (const id of need) if (this.#get(id)) return this.#get(id);
    return null;
  }

  /** One for each need, or null unless all are met. */
  findAll(needs: readonly Need[]): Observation[] | null {
    for (const need of needs) if (!this.find(need)) return null;
    return needs.map((need) => this.find(need)!);
  }

  list(): Observation[] {
    return OBSERVATION_IDS.flatMap((id) => this.#get(id) ?? []);
  }

  #get(id: ObservationId): Observation | null {
    let observation = this.#made.get(id);
    if (observation === undefined) {
      const sightings = LINES[id] ? this.#conclude(LINES[id]) : this.#see(id as keyof typeof OBSERVERS);
      const basis = basisOf(id) === "receiver" && !this.#scene.areHeadersVouched ? "sender" : basisOf(id);
      this.#made.set(id, observation = sightings.length ? { id, basis, sightings } : null);
    }
    return observation;
  }

  #see(id: keyof typeof OBSERVERS): Sighting[] {
    const sightings: Sighting[] = [];
    for (const seen of OBSERVERS[id].see(this.#scene)) {
      if (seen) sightings.push(typeof seen === "object" && "evidence" in seen ? seen : { evidence: seen });
    }
    return sightings;
  }

  /** A conclusion shows its first ground, and suspects what any of them does. */
  #conclude(lines: readonly (readonly Need[])[]): Sighting[] {
    const grounds = lines.values().map((needs) => this.findAll(needs)).find(Boolean)?.map(({ sightings }) =>
      sightings[0]
    );
    return grounds
      ? [{ evidence: grounds[0].evidence, suspects: grounds.flatMap(({ suspects = [] }) => suspects) }]
      : [];
  }
}
