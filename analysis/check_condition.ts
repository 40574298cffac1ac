/** What is wrong with a rule's condition, in one line, or null. The code loads on first use, so a start does not pay. */
export async function checkCondition(when: string): Promise<string | null> {
  const { findFault } = await import("./conditions/mod.ts");
  // The ids come with most of the engine, so they load only for a condition that may name one.
  const ids = when.includes("observations") ? (await import("./observe/mod.ts")).OBSERVATION_IDS : [];
  return findFault(when, ids);
}
