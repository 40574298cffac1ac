import { constants, gunzipSync, inflateRawSync, inflateSync } from "node:zlib";
import type { Budget } from "../common/mod.ts";
import { UNPACKED_BYTES } from "./limits.ts";

/** So that one bomb leaves something for the other members of its archive. */
const MAX_STREAM_BYTES = UNPACKED_BYTES.amount / 2;
/** Logs and tables reach about 100, and a page scanned with wide margins a few times that. Deflate stops at 1,032. */
const BOMB_RATIO = 500;
/** Telling a bomb takes a second pass, so only a stream that was charged this much gets one. */
const MIN_SUSPECT_BYTES = 1024 * 1024;
const MIN_DAMAGE_CHARGE = 1024;

const INFLATERS = { raw: inflateRawSync, zlib: inflateSync, gzip: gunzipSync };

type Format = keyof typeof INFLATERS;

interface InflateOptions {
  format: Format;
  budget: Budget;
}

export interface Inflated {
  bytes: Uint8Array;
  /** How much of the input the stream took up. */
  packedLength: number;
}

type Attempt = ({ kind: "whole" } & Inflated) | { kind: "too large" } | { kind: "damaged"; error: unknown };

function attempt(packed: Uint8Array, { format, room }: { format: Format; room: number }): Attempt {
  try {
    const options = { maxOutputLength: room, finishFlush: constants.Z_SYNC_FLUSH, info: true };
    // The declared types ignore `info`.
    const result = INFLATERS[format](packed, options) as unknown;
    const { buffer, engine } = result as { buffer: Uint8Array; engine: { bytesWritten: number } };
    return { kind: "whole", bytes: buffer, packedLength: engine.bytesWritten };
  } catch (error) {
    return error instanceof RangeError ? { kind: "too large" } : { kind: "damaged", error };
  }
}

/** zlib does not say how far it got, so this doubles the room until the damage is reached. */
function workBeforeDamage(packed: Uint8Array, { format, room }: { format: Format; room: number }): number {
  let work = Math.max(packed.length, MIN_DAMAGE_CHARGE);
  while (work < room && attempt(packed, { format, room: work }).kind === "too large") work *= 2;
  return Math.min(work, Math.max(room, packed.length));
}

function isBomb(packed: Uint8Array, format: Format): boolean {
  const start = packed.subarray(0, MAX_STREAM_BYTES / BOMB_RATIO);
  return attempt(start, { format, room: MAX_STREAM_BYTES }).kind === "too large";
}

/** As `inflate`, for a caller that reads on after the stream. */
export function inflateStream(packed: Uint8Array, { format, budget }: InflateOptions): Inflated | null {
  const room = Math.min(budget.left(UNPACKED_BYTES), MAX_STREAM_BYTES);
  const result: Attempt = room > 0 ? attempt(packed, { format, room }) : { kind: "too large" };
  if (result.kind === "damaged") {
    budget.takeUpTo(UNPACKED_BYTES, workBeforeDamage(packed, { format, room }));
    throw result.error;
  }
  if (result.kind === "whole") {
    // A long stream can unpack to nothing and be shared by many entries, so the larger side is charged.
    const work = Math.max(result.bytes.length, result.packedLength);
    budget.take(UNPACKED_BYTES, Math.min(work, budget.left(UNPACKED_BYTES)));
    return result;
  }
  budget.take(UNPACKED_BYTES, room);
  budget.refuse(UNPACKED_BYTES, { excessive: room >= MIN_SUSPECT_BYTES && isBomb(packed, format) });
  return null;
}

/** Null when it unpacks past the budget. A cut stream gives what it holds; a damaged one throws. */
export function inflate(packed: Uint8Array, options: InflateOptions): Uint8Array | null {
  return inflateStream(packed, options)?.bytes ?? null;
}
