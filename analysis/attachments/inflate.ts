import { constants, gunzipSync, inflateRawSync, inflateSync } from "node:zlib";
import type { Budget } from "../common/budget.ts";
import { UNPACKED_BYTES } from "./limits.ts";

/** So that one bomb leaves something for the other members of its archive. */
const MAX_STREAM_BYTES = UNPACKED_BYTES.amount / 2;
const MAX_DEFLATE_RATIO = 1032;

const INFLATERS = { raw: inflateRawSync, zlib: inflateSync, gzip: gunzipSync };

interface InflateOptions {
  format: keyof typeof INFLATERS;
  budget: Budget;
}

/** Null when it unpacks past the budget. A cut stream gives what it holds; a damaged one throws. */
export function inflate(packed: Uint8Array, { format, budget }: InflateOptions): Uint8Array | null {
  const maxOutputLength = Math.min(budget.left(UNPACKED_BYTES), MAX_STREAM_BYTES);
  try {
    const bytes = INFLATERS[format](packed, {
      maxOutputLength: maxOutputLength || 1,
      finishFlush: constants.Z_SYNC_FLUSH,
    });
    return budget.take(UNPACKED_BYTES, bytes.length) ? bytes : null;
  } catch (error) {
    // The work was done all the same, and damage may come at the very end.
    const isTooLarge = error instanceof RangeError;
    budget.take(UNPACKED_BYTES, Math.min(maxOutputLength, isTooLarge ? Infinity : packed.length * MAX_DEFLATE_RATIO));
    if (!isTooLarge) throw error;
    budget.refuse(UNPACKED_BYTES, { excessive: false });
    return null;
  }
}
