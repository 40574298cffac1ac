/** A memory cap that the kernel enforces. It needs a cgroup v2 folder that is ours to use, which `BENCH_CGROUP` names. */
import { join } from "node:path";
import { FROM_SOURCE, useCommand } from "../../tests/support/process.ts";

export interface MemoryCap extends Disposable {
  /** Socket buffers, kernel memory and cached files included. */
  peakMb(): number;
  /** Processes that the kernel killed for want of memory. */
  kills(): number;
}

/** Through a shell, since Deno opens /sys only to a program that has every permission. */
function shell(script: string, folder: string): string {
  const { success, stdout, stderr } = new Deno.Command("sh", { args: ["-c", script, folder] }).outputSync();
  if (!success) throw new Error(`Cannot use BENCH_CGROUP: ${new TextDecoder().decode(stderr).trim()}`);
  return new TextDecoder().decode(stdout);
}

/** Caps the servers that start until it is disposed of, without swap. Null when there is no cgroup to use. */
export function capMemory(megabytes: number): MemoryCap | null {
  const parent = Deno.env.get("BENCH_CGROUP");
  if (!parent) return null;
  const folder = join(parent, `emlscope-${crypto.randomUUID()}`);
  shell(`mkdir "$0" && cd "$0" && echo ${megabytes}M > memory.max && echo 0 > memory.swap.max`, folder);
  useCommand(["sh", "-c", 'echo $$ > "$0/cgroup.procs" && exec "$@"', folder, ...FROM_SOURCE]);
  return {
    peakMb: () => Number(shell('cat "$0/memory.peak"', folder)) / 2 ** 20,
    kills: () => Number(/^oom_kill (\d+)/m.exec(shell('cat "$0/memory.events"', folder))![1]),
    [Symbol.dispose]() {
      useCommand();
      shell('rmdir "$0"', folder);
    },
  };
}
