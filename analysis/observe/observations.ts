import type { Basis } from "../vocabulary.ts";
import { CONCLUSIONS } from "./conclusions.ts";
import type { Observer, Sighting } from "./observation.ts";
import { ADDRESSES } from "./observers/addresses.ts";
import { ASKS, GIVES } from "./observers/asks.ts";
import { BODY } from "./observers/body.ts";
import { CIRCUMSTANCES } from "./observers/circumstances.ts";
import { DISGUISES } from "./observers/disguises.ts";
import { EXCUSES } from "./observers/excuses.ts";
import { FILES } from "./observers/files.ts";
import { LINKS } from "./observers/links.ts";
import { RECEIVER } from "./observers/receiver.ts";
import { SENDER } from "./observers/sender.ts";
import { TEAM } from "./observers/team.ts";
import type { Scene } from "./scene/scene.ts";

const OBSERVERS = {
  ...TEAM,
  ...EXCUSES,
  ...RECEIVER,
  ...SENDER,
  ...ADDRESSES,
  ...ASKS,
  ...GIVES,
  ...LINKS,
  ...DISGUISES,
  ...BODY,
  ...FILES,
  ...CIRCUMSTANCES,
};

export type ObservationId = keyof typeof OBSERVERS | keyof typeof CONCLUSIONS;
/** One observation, or any of several. */
export type Need = ObservationId | readonly ObservationId[];

/** A conclusion holds when all the needs of any one line do. */
type Lines = readonly (readonly Need[])[];

const SOURCES = new Map(Object.entries({ ...OBSERVERS, ...CONCLUSIONS }) as [ObservationId, Observer | Lines][]);
export const OBSERVATION_IDS: readonly ObservationId[] = [...SOURCES.keys()];

export interface Observation {
  id: ObservationId;
  basis: Basis;
  /** One or more. */
  sightings: Sighting[];
}

/** Its basis where the receiver's headers can be believed. */
export function basisOf(id: ObservationId): Basis {
  const source = SOURCES.get(id)!;
  return "basis" in source ? source.basis : "sender";
}

/** Whether only a message in which the reader found a request can meet it. */
export function restsOnRequest(need: Need): boolean {
  if (typeof need !== "string") return need.every(restsOnRequest);
  const source = SOURCES.get(need)!;
  return "see" in source ? need in ASKS : source.every((needs) => needs.some(restsOnRequest));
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
    for (const id of need) {
      const observation = this.#get(id);
      if (observation) return observation;
    }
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
    if (observation === undefined) this.#made.set(id, observation = this.#make(id));
    return observation;
  }

  #make(id: ObservationId): Observation | null {
    const source = SOURCES.get(id)!;
    const sightings = "see" in source ? this.#see(source) : this.#conclude(source);
    if (!sightings.length) return null;
    const basis = basisOf(id);
    return { id, basis: basis === "receiver" && !this.#scene.areHeadersVouched ? "sender" : basis, sightings };
  }

  #see(observer: Observer): Sighting[] {
    const sightings: Sighting[] = [];
    for (const seen of observer.see(this.#scene)) {
      if (seen) sightings.push(typeof seen === "object" && "evidence" in seen ? seen : { evidence: seen });
    }
    return sightings;
  }

  /** A conclusion shows its first ground, and suspects what any of them does. */
  #conclude(lines: Lines): Sighting[] {
    for (const needs of lines) {
      const grounds = this.findAll(needs)?.map(({ sightings }) => sightings[0]);
      if (grounds) {
        return [{
          evidence: grounds[0].evidence,
          suspects: grounds.flatMap(({ suspects = [] }) => suspects),
        }];
      }
    }
    return [];
  }
}
