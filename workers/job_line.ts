/**
 * The jobs that wait right behind a worker's current one, so that it goes on without a round trip to the pool. The pool
 * keeps their bytes and can recall them: one shared counter settles which side gets each job.
 */
import { receiveMessageOnPort } from "node:worker_threads";
import type { JobMessage, LineEnd } from "./messages.ts";

/** The bytes go as a bare buffer: `receiveMessageOnPort` would visit each element of a typed array. */
interface Posted extends Omit<JobMessage, "bytes"> {
  number: bigint;
  buffer: ArrayBuffer;
}

/** The worker's side. `take` gives the next job that was not recalled, and `end` goes to the pool. */
export function openLine(): { end: LineEnd; take(): JobMessage | undefined } {
  const { port1, port2 } = new MessageChannel();
  const turn = new BigInt64Array(new SharedArrayBuffer(BigInt64Array.BYTES_PER_ELEMENT));
  function take(): JobMessage | undefined {
    for (let received; (received = receiveMessageOnPort(port1 as never));) {
      const { number, buffer, options, deadlineMs }: Posted = received.message;
      const isOurs = Atomics.compareExchange(turn, 0, number, number + 1n) === number;
      if (isOurs) return { bytes: new Uint8Array(buffer), options, deadlineMs };
    }
  }
  return { end: { port: port2, turn }, take };
}

/** The pool's side. */
export class JobLine<Job extends { message: JobMessage }> {
  readonly #end: LineEnd;
  #waiting: { number: bigint; job: Job }[] = [];
  #sent = 0n;

  constructor(end: LineEnd) {
    this.#end = end;
  }

  get length(): number {
    return this.#waiting.length;
  }

  add(job: Job): void {
    const number = this.#sent++;
    this.#waiting.push({ number, job });
    const { bytes, options, deadlineMs } = job.message;
    const { buffer } = new Uint8Array(bytes);
    this.#end.port.postMessage({ number, buffer, options, deadlineMs } satisfies Posted, [buffer]);
  }

  /** Removes the first job if the worker has taken it. */
  shiftTaken(): Job | undefined {
    const isTaken = this.#waiting.length > 0 && this.#waiting[0].number < Atomics.load(this.#end.turn, 0);
    return isTaken ? this.#waiting.shift()!.job : undefined;
  }

  /** Removes the jobs that the worker has not taken, and now never will. */
  recall(): Job[] {
    const untaken = Number(this.#sent - Atomics.exchange(this.#end.turn, 0, this.#sent));
    return this.#waiting.splice(this.#waiting.length - untaken).map(({ job }) => job);
  }

  /** Removes every job, for a worker that will answer no more. */
  close(): Job[] {
    this.#end.port.close();
    Atomics.store(this.#end.turn, 0, this.#sent);
    return this.#waiting.splice(0).map(({ job }) => job);
  }
}
