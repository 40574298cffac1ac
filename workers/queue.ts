export interface QueueLimits {
  jobs: number;
  bytes: number;
}

export interface Queued {
  caller: string;
  size: number;
}

/** From here on a message takes long enough to hold up others. */
export const LARGE_BYTES = 512 * 1024;
/** This many small jobs take about as long as one large one. */
const SMALL_JOBS_PER_LARGE = 64;

/**
 * A bounded queue in which callers take turns. Each has a lane for small messages and one for large ones. Small ones
 * go first, but only so many in a row, so that large ones still move.
 */
export class FairQueue<Job extends Queued> {
  #limits: QueueLimits;
  /** In order of their next turn. */
  #small = new Map<string, Job[]>();
  #large = new Map<string, Job[]>();
  /** The small jobs that have passed a waiting large one. */
  #passed = 0;
  #jobs = 0;
  #bytes = 0;

  constructor(limits: QueueLimits) {
    this.#limits = limits;
  }

  /** Returns false when there is no room. The second half of the room is kept for lanes that are empty. */
  push(job: Job): boolean {
    const lanes = this.#lanesFor(job);
    const lane = lanes.get(job.caller);
    const share = lane ? 0.5 : 1;
    if (this.#jobs + 1 > this.#limits.jobs * share) return false;
    // Small messages are not refused for the room that large ones take.
    if (this.#bytes + job.size > this.#limits.bytes * (job.size >= LARGE_BYTES ? share : 1)) return false;
    if (lane) lane.push(job);
    else lanes.set(job.caller, [job]);
    this.#jobs++;
    this.#bytes += job.size;
    return true;
  }

  /** Returns jobs that `shift` gave out, in that order, to the head of their lanes, whatever the room. */
  putBack(jobs: readonly Job[]): void {
    for (const job of jobs) if (!this.#lanesFor(job).has(job.caller)) this.#lanesFor(job).set(job.caller, []);
    for (const job of jobs.toReversed()) {
      this.#lanesFor(job).get(job.caller)!.unshift(job);
      this.#jobs++;
      this.#bytes += job.size;
    }
  }

  get length(): number {
    return this.#jobs;
  }

  /** The job whose turn it is. One that is not accepted keeps its turn. */
  shift(accepts: (job: Job) => boolean = () => true): Job | undefined {
    const isLargeTurn = this.#large.size > 0 && (this.#small.size === 0 || this.#passed >= SMALL_JOBS_PER_LARGE);
    const lanes = isLargeTurn ? this.#large : this.#small;
    for (const [job] of lanes.values()) {
      if (!accepts(job)) return;
      this.#passed = isLargeTurn || this.#large.size === 0 ? 0 : this.#passed + 1;
      this.take(job);
      return job;
    }
  }

  /** The first job of a caller who is none of `callers`, small ones first. It stays in the queue. */
  nextBesides(callers: ReadonlySet<string>): Job | undefined {
    for (const lanes of [this.#small, this.#large]) {
      for (const [caller, [job]] of lanes) if (!callers.has(caller)) return job;
    }
  }

  jobs(): Job[] {
    return [...this.#small.values(), ...this.#large.values()].flat();
  }

  /** Removes a waiting job, which uses up its caller's turn. */
  take(job: Job): void {
    const lanes = this.#lanesFor(job);
    const lane = lanes.get(job.caller)!;
    lane.splice(lane.indexOf(job), 1);
    lanes.delete(job.caller);
    if (lane.length) lanes.set(job.caller, lane);
    this.#jobs--;
    this.#bytes -= job.size;
  }

  #lanesFor({ size }: Job): Map<string, Job[]> {
    return size >= LARGE_BYTES ? this.#large : this.#small;
  }
}
