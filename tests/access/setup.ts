import { createAccess } from "../../access/mod.ts";

export const REQUEST = { name: "test", scopes: ["eml:analyze"] } as const;

/** An empty database and a clock that the test moves. */
export async function setup() {
  const kv = await Deno.openKv(":memory:");
  const clock = { ms: Date.parse("2030-01-01T12:00:10Z") };
  const now = () => new Date(clock.ms);
  return { kv, clock, now, access: createAccess(kv, { now }), [Symbol.dispose]: () => kv.close() };
}

/** The same database with some methods replaced. */
export function intercept(kv: Deno.Kv, overrides: Record<string, unknown>): Deno.Kv {
  return new Proxy(kv, { get: (target, name: string) => overrides[name] ?? Reflect.get(target, name).bind(target) });
}
