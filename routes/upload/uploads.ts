import { LARGE_BYTES } from "../../workers/mod.ts";
import { type Claim, Room, type RoomLimits } from "./room.ts";
import { DEFAULT_FILE_BYTES, growthFor } from "./sizes.ts";
import { Watch } from "./watch.ts";

const MIB = 1024 * 1024;
/** A call costs memory however short its body. This also bounds the number of jobs in the pool's queue. */
const MIN_CHARGE_BYTES = 16 * 1024;
const TICKS_PER_LIMIT = 10;

export interface UploadLimits {
  /** The largest file. */
  fileBytes: number;
  small: RoomLimits;
  large: RoomLimits;
  /** How long an upload may wait for room. Above `idleMs`, so that it outlasts a client that sends nothing. */
  waitMs: number;
  /** How long a body may pause. */
  idleMs: number;
  /** How long a body may take in all. */
  totalMs: number;
}

function limitsFor(fileBytes: number = DEFAULT_FILE_BYTES): UploadLimits {
  const growth = growthFor(fileBytes);
  return {
    fileBytes,
    small: { bytes: 16 * MIB, bytesPerKey: 8 * MIB, waitingPerKey: 512 },
    // A key's share holds the largest JSON body with its copies.
    large: { bytes: 80 * MIB * growth, bytesPerKey: 48 * MIB * growth, waitingPerKey: 24 },
    waitMs: 10_000,
    idleMs: 5000,
    totalMs: 60_000 * growth,
  };
}

/** What the uploads in flight share: room in memory, and a clock. */
export class Uploads {
  readonly limits: UploadLimits;
  readonly small: Room;
  readonly large: Room;
  readonly watch: Watch;
  #stoppedAtMs = Infinity;

  constructor(limits: Partial<UploadLimits> = {}) {
    this.limits = { ...limitsFor(limits.fileBytes), ...limits };
    const { small, large, waitMs, idleMs, totalMs } = this.limits;
    this.small = new Room(small);
    this.large = new Room(large);
    this.watch = new Watch(Math.min(waitMs, idleMs, totalMs) / TICKS_PER_LIMIT);
  }

  /** From now on new uploads get no room. Those under way go on. */
  stop(): void {
    this.#stoppedAtMs = performance.now();
  }

  /** A call that arrived before the stop goes on, even if its key was still being checked then. */
  open(key: string, arrivedAtMs: number): Ticket {
    return new Ticket(this, { key, isRefused: arrivedAtMs > this.#stoppedAtMs });
  }
}

/** The room that one upload holds, until it is disposed of. */
export class Ticket {
  readonly uploads: Uploads;
  readonly #key: string;
  readonly #isRefused: boolean;
  #room: Room | undefined;
  #bytes = 0;

  constructor(uploads: Uploads, { key, isRefused }: { key: string; isRefused: boolean }) {
    this.uploads = uploads;
    this.#key = key;
    this.#isRefused = isRefused;
  }

  /** Gets room for `copies` of a body, in exchange for what was held. A promise only when it has to wait. */
  reserve(size: number, copies: number): boolean | Promise<boolean> {
    if (this.#isRefused) return false;
    const room = size < LARGE_BYTES ? this.uploads.small : this.uploads.large;
    const bytes = Math.max(size * copies, MIN_CHARGE_BYTES);
    if (!room.take(this.#key, bytes)) return this.#wait(room, bytes);
    this.#hold(room, bytes);
    return true;
  }

  /** Gives back what is held beyond `bytes`. */
  shrink(bytes: number): void {
    const spare = this.#bytes - Math.max(bytes, MIN_CHARGE_BYTES);
    if (spare <= 0) return;
    this.#bytes -= spare;
    this.#room?.release(this.#key, spare);
  }

  [Symbol.dispose](): void {
    this.#hold(undefined, 0);
  }

  async #wait(room: Room, bytes: number): Promise<boolean> {
    const turn = Promise.withResolvers<void>();
    let isGranted = false;
    const claim: Claim = {
      key: this.#key,
      bytes,
      onGranted() {
        isGranted = true;
        turn.resolve();
      },
    };
    if (!room.wait(claim)) return false;
    await this.uploads.watch.within(turn.promise, this.uploads.limits.waitMs);
    // Room may also come between the timeout and this line.
    if (isGranted) this.#hold(room, bytes);
    else room.withdraw(claim);
    return isGranted;
  }

  #hold(room: Room | undefined, bytes: number): void {
    this.#room?.release(this.#key, this.#bytes);
    this.#room = room;
    this.#bytes = bytes;
  }
}
