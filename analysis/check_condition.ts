/** What is wrong with a rule's condition, in one line, or null. The code loads on first use, so a start does not pay. */
export async function checkCondition(when: string): Promise<string | null> {
  const { findFault } = await import("./conditions/mod.ts");
  return findFault(when);
}
