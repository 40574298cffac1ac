/** Tells work whose cost grows faster than its input. */
import process from "node:process";

export interface Cost {
  cpuMs: number;
  memoryMb: number;
}

/** How many times the field grows. */
export const FULL_SCALE = 100;
/** The step between tells a square from a cost that is merely fixed. */
const SMALLER_SCALES = [1, 10];
/** How far past its share a cost may be. Larger inputs miss more caches and meet more collections. */
const SLACK = 3;
/** Less is lost in compilation and young garbage. */
const NOISE: Cost = { cpuMs: 150, memoryMb: 64 };
const MAX_CPU_MS = 1000;
const REPEATS = 3;
const UNITS = [["cpuMs", "ms of CPU"], ["memoryMb", "MB of memory"]] as const;

/** Memory is what the work leaves behind, garbage included. Native memory that it frees itself is not seen. */
export async function measure(work: () => unknown): Promise<Cost> {
  const bytesBefore = heldBytes(), before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return { cpuMs: (user + system) / 1000, memoryMb: Math.max(0, heldBytes() - bytesBefore) / 2 ** 20 };
}

function heldBytes(): number {
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}

/**
 * Judges a first measurement at full scale, and measures again only if it stands out. Returns the finding, or null.
 * An input that does not grow is held to the time limit alone.
 */
export async function judgeCost(
  first: Cost,
  { costAt, grows }: { costAt(scale: number): Promise<Cost>; grows: boolean },
): Promise<string | null> {
  const standsOut = grows ? UNITS.some(([kind]) => first[kind] > NOISE[kind]) : first.cpuMs > MAX_CPU_MS;
  if (!standsOut) return null;
  const full = await settle([first], () => costAt(FULL_SCALE));
  for (const scale of grows ? SMALLER_SCALES : []) {
    const small = await settle([], () => costAt(scale)), growth = FULL_SCALE / scale;
    for (const [kind, unit] of UNITS) {
      if (full[kind] <= Math.max(NOISE[kind], small[kind] * growth * SLACK)) continue;
      return `${growth} times the input takes ${full[kind].toFixed(0)} ${unit}, up from ${small[kind].toFixed(1)}`;
    }
  }
  return full.cpuMs > MAX_CPU_MS ? `${full.cpuMs.toFixed(0)} ms of CPU` : null;
}

/** Noise only adds time, and a collection only hides memory. */
async function settle(costs: Cost[], again: () => Promise<Cost>): Promise<Cost> {
  while (costs.length < REPEATS) costs.push(await again());
  return {
    cpuMs: Math.min(...costs.map(({ cpuMs }) => cpuMs)),
    memoryMb: Math.max(...costs.map(({ memoryMb }) => memoryMb)),
  };
}
