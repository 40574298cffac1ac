/** How long a caller waits for the database. */
export const KV_DEADLINE_MS = 2000;

const MAX_LOCK_PAUSE_MS = 10;

/** A failing remote KV retries for ever instead of rejecting. An abandoned write may still land later. */
export function withDeadline<T>(call: Promise<T>, timeoutMs: number = KV_DEADLINE_MS): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The database did not answer in time")), timeoutMs);
    call.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Whether another process held the SQLite file. Nothing was written, so the call can be made again. */
export function isLocked(error: unknown): boolean {
  return error instanceof Error && error.message.includes("database is locked");
}

/** Random, so that two processes do not collide again in step. */
export function pauseForLock(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.random() * MAX_LOCK_PAUSE_MS));
}

/** Makes a KV call under a deadline, and makes it again while the file is locked. */
export async function withRetries<T>(call: () => Promise<T>, timeoutMs: number = KV_DEADLINE_MS): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  while (true) {
    try {
      return await withDeadline(call(), Math.max(0, deadline - performance.now()));
    } catch (error) {
      if (!isLocked(error) || performance.now() >= deadline) throw error;
      await pauseForLock();
    }
  }
}
