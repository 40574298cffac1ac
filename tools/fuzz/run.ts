import process from "node:process";
import { Mutator } from "./mutator.ts";
import { ANALYSIS, FEED, type Target, UPLOAD } from "./targets.ts";

/** Most cases go to the analysis, which has most of the code. */
const ROTATION: readonly Target[] = [...Array(18).fill(ANALYSIS), UPLOAD, FEED];
/** A prime, so that neighbouring seeds do not share their cases. */
const SEED_STRIDE = 10_000_019;

export interface Outcome {
  target: string;
  isRefused: boolean;
  cpuMs: number;
  fault: string | null;
}

/** The input depends only on the seed and the case number. */
export async function runCase(seed: number, number: number): Promise<Outcome> {
  const { name, refusal, run } = ROTATION[number % ROTATION.length];
  const before = process.cpuUsage();
  let isRefused = false, fault = null;
  try {
    await run(new Mutator(seed * SEED_STRIDE + number));
  } catch (error) {
    isRefused = error instanceof refusal;
    if (!isRefused) fault = error instanceof Error ? error.stack ?? error.message : String(error);
  }
  const { user, system } = process.cpuUsage(before);
  return { target: name, isRefused, cpuMs: (user + system) / 1000, fault };
}
