/** Compares servers under the same load. */
import { applyLoad, type Target } from "./load.ts";
import { median } from "./measure.ts";

export const ROUND = { connections: 8, seconds: 3 };
/** Alternated too: a server that idles through the other's warm-up gives its memory back, and is cold again. */
export const WARM_UP_ROUNDS = 7;
export const ROUNDS = 15;

/** For each side, its messages a second in each round. */
export async function alternate(sides: Target[], rounds: number): Promise<number[][]> {
  const rates = sides.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) rates[index].push((await applyLoad(side, ROUND)).perSecond);
  }
  return rates;
}

/** Round by round, since the machine's speed drifts. */
export function ratioOf([ours, theirs]: number[][]): number {
  return median(ours.map((rate, round) => rate / theirs[round]));
}
