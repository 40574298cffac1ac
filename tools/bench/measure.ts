import { createKey, type Server } from "../../tests/support/process.ts";

export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** The target, where there is one. */
  atMost?: number;
  atLeast?: number;
}

/** `shared` is the folder of real data. */
export type Suite = (shared: string) => AsyncIterable<Figure>;

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** Hands out the items in turn, without end. */
export function cycle<T>(items: readonly T[]): () => T {
  let next = 0;
  return () => items[next++ % items.length];
}

/** Resident memory of a process in MB, now or at its peak. Linux only. */
export function memoryMb(pid: number, field: "VmRSS" | "VmHWM"): number {
  // Through cat, since Deno opens /proc only to a program that has every permission.
  const status = new TextDecoder().decode(
    new Deno.Command("cat", { args: [`/proc/${pid}/status`] }).outputSync().stdout,
  );
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) / 1024;
}

/** A key that is counted like any other, but never reaches its limits. */
export async function benchHeaders(env: Record<string, string>): Promise<Record<string, string>> {
  const { key } = await createKey(env, ["--per-minute", "100000000", "--per-day", "100000000"]);
  return { Authorization: `Bearer ${key}` };
}

export function portOf(server: Server): number {
  return Number(new URL(server.url).port);
}
