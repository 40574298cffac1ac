import { createHash } from "node:crypto";
import { EMPTY_POLICY } from "../../analysis/contract.ts";
import type { PolicyRecord } from "../../policies/mod.ts";

export function recordFor(domain: string): PolicyRecord {
  return { policy: { ...EMPTY_POLICY, domains: [domain] }, source: `# Ours\ndomains: [${domain}]\n` };
}

/** Distinct SHA-256 digests, which compress badly. */
export function digests(count: number): string[] {
  return Array.from({ length: count }, (_, at) => createHash("sha256").update(String(at)).digest("hex"));
}

/** The keys of the stored chunks and drafts. */
export async function policyKeys(kv: Deno.Kv): Promise<Deno.KvKey[]> {
  const entries = await Array.fromAsync(kv.list({ prefix: [] }));
  return entries.map(({ key }) => key).filter(([table]) => String(table).startsWith("policy_"));
}
