/** How the engine says that it ran out of stack or memory. Reading past the end is a RangeError too. */
const EXHAUSTION =
  /call stack size|allocation failed|out of memory|Invalid (?:typed array|array buffer|array|string) length|maximum size exceeded|create a string longer/i;

/** Whether an inspector's error is a fault of its own, rather than its way to report a damaged file. */
export function isDefect(error: unknown): boolean {
  if (error instanceof TypeError || error instanceof ReferenceError) return true;
  return error instanceof Error && EXHAUSTION.test(error.message);
}
