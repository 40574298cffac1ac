import vm from "node:vm";

const call = new vm.Script("work()");
const sandbox = vm.createContext({ work: null });

export class DeadlineExceeded extends Error {}

/** Runs synchronous work, and interrupts it at the deadline. `Worker.terminate()` cannot: it leaves the core spinning. */
export function runInterruptibly<T>(work: () => T, deadlineMs: number): T {
  sandbox.work = work;
  try {
    return call.runInContext(sandbox, { timeout: Math.max(1, Math.ceil(deadlineMs)) });
  } catch (error) {
    throw (error as { code?: string })?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new DeadlineExceeded() : error;
  } finally {
    sandbox.work = null;
  }
}
