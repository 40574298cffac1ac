/** Numbers in [0, 1) that depend only on the seed (Lehmer's generator). */
export function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = (Math.imul(seed, 0x9e3779b1) >>> 1) % (modulus - 1) + 1;
  return () => (state = state * 48271 % modulus) / modulus;
}
