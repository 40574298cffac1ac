import { FULL_SCALE, judgeCost, measure } from "./cost.ts";
import { type Data, Mutator } from "./mutator.ts";
import { ANALYSIS, FEED, GROWTH, type Target, UPLOAD } from "./targets.ts";

/** Most cases go to the analysis, which has most of the code. A grown message costs as much as twenty others. */
const ROTATION: readonly Target[] = [...Array(89).fill(ANALYSIS), ...Array(5).fill([UPLOAD, FEED]).flat(), GROWTH];
/** A prime, so that neighbouring seeds do not share their cases. */
const SEED_STRIDE = 10_000_019;

export interface Outcome {
  label: string;
  input: Data;
  isRefused: boolean;
  cpuMs: number;
  /** What was thrown. */
  fault: string | null;
  /** Too much time or memory. */
  excess: string | null;
}

/** A class of the project's own may have neither a name nor a message. */
function describe(error: Error): string {
  return `${error.message ? "" : `${error.constructor.name} `}${error.stack}`;
}

/** The input depends only on the seed and the case number. */
export async function runCase(
  seed: number,
  number: number,
  target = ROTATION[number % ROTATION.length],
): Promise<Outcome> {
  let isRefused = false, fault: string | null = null;
  async function runAt(scale: number) {
    const { label, input, run } = target.prepare(new Mutator(seed * SEED_STRIDE + number), scale);
    const cost = await measure(async () => {
      try {
        await run();
      } catch (error) {
        if (error instanceof target.refusal) isRefused = true;
        else fault ??= error instanceof Error ? describe(error) : String(error);
      }
    });
    return { label, input, cost };
  }
  const { label, input, cost } = await runAt(FULL_SCALE);
  const costAt = async (scale: number) => (await runAt(scale)).cost;
  const excess = fault ? null : await judgeCost(cost, { costAt, grows: target.grows ?? false });
  return { label, input, isRefused, cpuMs: cost.cpuMs, fault, excess };
}
