export interface QueueLimits {
  jobs: number;
  bytes: number;
}

export interface Queued {
  caller: string;
  size: number;
}

/** From here on a message takes long enough to hold up others. */
const LARGE_BYTES = 512 * 1024;

/**
 * A bounded queue that takes turns. Each caller has a lane for small messages and one for large ones, so a job waits
 * for one job of each other lane, however long those lanes are.
 */
export class FairQueue<Job extends Queued> {
  #limits: QueueLimits;
  /** In order of their next turn. */
  #lanes = new Map<string, Job[]>();
  #jobs = 0;
  #bytes = 0;

  constructor(limits: QueueLimits) {
    this.#limits = limits;
  }

  /** Returns false when there is no room. The second half of the room is kept for lanes that are empty. */
  push(job: Job): boolean {
    const name = `${job.size >= LARGE_BYTES ? "large" : "small"} ${job.caller}`;
    const lane = this.#lanes.get(name);
    const share = lane ? 0.5 : 1;
    if (this.#jobs + 1 > this.#limits.jobs * share) return false;
    // Small messages are not refused for the room that large ones take.
    if (this.#bytes + job.size > this.#limits.bytes * (job.size >= LARGE_BYTES ? share : 1)) return false;
    if (lane) lane.push(job);
    else this.#lanes.set(name, [job]);
    this.#jobs++;
    this.#bytes += job.size;
    return true;
  }

  shift(): Job | undefined {
    for (const [name, lane] of this.#lanes) {
      const job = lane.shift()!;
      this.#lanes.delete(name);
      if (lane.length) this.#lanes.set(name, lane);
      this.#jobs--;
      this.#bytes -= job.size;
      return job;
    }
  }
}
