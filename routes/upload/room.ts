export interface RoomLimits {
  bytes: number;
  /** The share of one key. */
  bytesPerKey: number;
  /** How many uploads of one key may wait for room. */
  waitingPerKey: number;
}

export interface Claim {
  key: string;
  bytes: number;
  onGranted(): void;
}

/** A budget of bytes. Each key's claims are met in order, and freed room goes to the key that holds least. */
export class Room {
  readonly #limits: RoomLimits;
  readonly #heldBy = new Map<string, number>();
  readonly #waiting = new Map<string, Claim[]>();
  #held = 0;

  constructor(limits: RoomLimits) {
    this.#limits = limits;
  }

  get held(): number {
    return this.#held;
  }

  /** Takes room at once, unless that would pass a limit or a waiting claim. */
  take(key: string, bytes: number): boolean {
    if (this.#waiting.size > 0 || !this.#fitsShare(key, bytes) || this.#held + bytes > this.#limits.bytes) return false;
    this.#add(key, bytes);
    return true;
  }

  /** Returns false when the key has too many claims waiting. */
  wait(claim: Claim): boolean {
    const line = this.#waiting.get(claim.key) ?? [];
    if (line.length >= this.#limits.waitingPerKey) return false;
    line.push(claim);
    this.#waiting.set(claim.key, line);
    this.#grant();
    return true;
  }

  withdraw(claim: Claim): void {
    this.#leaveLine(claim);
    this.#grant();
  }

  release(key: string, bytes: number): void {
    this.#add(key, -bytes);
    this.#grant();
  }

  #grant(): void {
    while (this.#waiting.size > 0) {
      let next: Claim | undefined;
      for (const [key, [first]] of this.#waiting) {
        if (this.#fitsShare(key, first.bytes) && (!next || this.#shareOf(key) < this.#shareOf(next.key))) next = first;
      }
      // No smaller claim goes in its place, or a large one could wait for ever.
      if (!next || this.#held + next.bytes > this.#limits.bytes) return;
      this.#leaveLine(next);
      this.#add(next.key, next.bytes);
      next.onGranted();
    }
  }

  /** The key goes to the back, so that keys that hold as much take turns. */
  #leaveLine(claim: Claim): void {
    const rest = this.#waiting.get(claim.key)?.filter((other) => other !== claim);
    this.#waiting.delete(claim.key);
    if (rest?.length) this.#waiting.set(claim.key, rest);
  }

  #add(key: string, bytes: number): void {
    const share = this.#shareOf(key) + bytes;
    if (share > 0) this.#heldBy.set(key, share);
    else this.#heldBy.delete(key);
    this.#held += bytes;
  }

  #fitsShare(key: string, bytes: number): boolean {
    return this.#shareOf(key) + bytes <= this.#limits.bytesPerKey;
  }

  #shareOf(key: string): number {
    return this.#heldBy.get(key) ?? 0;
  }
}
