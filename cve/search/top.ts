import type { Bitset } from "./bitset.ts";
import type { Column } from "./column.ts";
import type { Position } from "./query.ts";

/** A prime above any count of runs, so that stepping by it visits each once, in scattered order. */
const STRIDE = 1_000_003;

/** Above the key of any record in any sort. */
const PINNED_KEY = Number.MAX_SAFE_INTEGER;

export interface Order {
  key: Column;
  publishedAt: Column;
  id: Column;
}

/**
 * The first `limit` matches in descending order, without sorting the rest. Slots are nearly in date order, so a plain
 * scan would find each one better than the last; a scattered one raises the bar early and skips most runs. The slot
 * `pinned` comes before all others if it matches, and is taken out of `matches`.
 */
export function firstMatches(
  matches: Bitset,
  { order, pinned, limit, after }: { order: Order; pinned?: number; limit: number; after?: Position },
): Position[] {
  const { values: keys, ceilings } = order.key, times = order.publishedAt.values, ids = order.id.values;
  const compare = (slot: number, to: Position) => keys[slot] - to[0] || times[slot] - to[1] || ids[slot] - to[2];
  const best: Position[] = [];
  if (pinned !== undefined && matches.has(pinned)) {
    matches.set(pinned, false);
    if (!after) best.push([PINNED_KEY, times[pinned], ids[pinned]]);
  }
  const { words } = matches, timeCeilings = order.publishedAt.ceilings, step = STRIDE % words.length;
  /** The key and the time of the last of a full page. */
  let bar = -1, timeBar = -1;
  for (let i = 0, run = 0; i < words.length; i++, run += run + step < words.length ? step : step - words.length) {
    if (words[run] === 0 || ceilings[run] < bar || (ceilings[run] === bar && timeCeilings[run] < timeBar)) continue;
    for (let word = words[run]; word !== 0;) {
      const bit = 31 - Math.clz32(word);
      word ^= 1 << bit;
      const slot = run * 32 + bit;
      if (keys[slot] < bar || (after && compare(slot, after) >= 0)) continue;
      let place = best.length;
      while (place > 0 && compare(slot, best[place - 1]) > 0) place--;
      if (place === limit) continue;
      best.splice(place, 0, [keys[slot], times[slot], ids[slot]]);
      if (best.length > limit) best.pop();
      if (best.length === limit) [bar, timeBar] = best[limit - 1];
    }
  }
  return best;
}
