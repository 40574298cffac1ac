/** The messages that fingerprints join, directly or through others. */
export function groupsOf<T extends { fingerprints: string[] }>(messages: readonly T[]): T[][] {
  const parents = messages.map((_, index) => index), firsts = new Map<string, number>();
  const rootOf = (index: number): number => parents[index] === index ? index : parents[index] = rootOf(parents[index]);
  messages.forEach(({ fingerprints }, index) => {
    for (const fingerprint of fingerprints) {
      if (!firsts.has(fingerprint)) firsts.set(fingerprint, index);
      parents[rootOf(index)] = rootOf(firsts.get(fingerprint)!);
    }
  });
  return [...Map.groupBy(messages, (_, index) => rootOf(index)).values()];
}
