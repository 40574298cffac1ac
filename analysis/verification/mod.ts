import type { Subject } from "./subject.ts";
import type { Progress, Round } from "./types.ts";

export { readSubject } from "./subject.ts";

/** One round of a verification. mailauth is large and most analyses do without it, so it loads on first use. */
export async function verify(progress: Progress, readSubject: () => Subject): Promise<Round> {
  const { runRound } = await import("./round.ts");
  return await runRound(progress, readSubject);
}
