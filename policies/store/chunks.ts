/** A policy's bytes in KV. They are written under a version of their own, which nothing names until they are whole. */
import type { PolicyRef } from "../../access/mod.ts";
import { BULK_DEADLINE_MS, chunksOf, commit, readAll, withRetries } from "../../storage/mod.ts";

const CHUNKS = "policy_chunks";
/** By version: the writes under way, and those that a crash cut short. */
const DRAFTS = "policy_drafts";

/** KV takes 64 KiB in a value and 800 KiB in a commit. */
const CHUNK_BYTES = 60 * 1024;
const CHUNKS_PER_COMMIT = 10;

/** Far longer than a write takes. One that is slower still fails, since each of its commits checks its draft. */
export const DRAFT_LIFE_MS = 10 * 60_000;

/** Chunks that no account names yet. `mark` is the entry that says so. */
export interface Draft {
  ref: PolicyRef;
  mark: Deno.AtomicCheck;
}

export async function openDraft(kv: Deno.Kv, { size, now }: { size: number; now: Date }): Promise<Draft> {
  const ref = { version: crypto.randomUUID(), chunks: Math.ceil(size / CHUNK_BYTES), updatedAt: now };
  const key = [DRAFTS, ref.version];
  const { versionstamp } = await withRetries(() => kv.set(key, ref));
  return { ref, mark: { key, versionstamp } };
}

export async function fillDraft(kv: Deno.Kv, { ref, mark }: Draft, bytes: Uint8Array): Promise<void> {
  for (const some of chunksOf([...keysOf(ref).entries()], CHUNKS_PER_COMMIT)) {
    const isWritten = await commit(() => {
      const operation = kv.atomic().check(mark);
      for (const [at, key] of some) operation.set(key, bytes.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES));
      return operation;
    });
    if (!isWritten) throw draftExpired();
  }
}

export function draftExpired(): Error {
  return new Error("Cannot store the policy: writing it took too long. The old one stays.");
}

/** Does nothing to a draft that has become an account's policy, as its mark is gone. */
export async function discardDraft(kv: Deno.Kv, { ref, mark }: Draft): Promise<void> {
  await commit(() => deleteChunks(kv.atomic().check(mark).delete(mark.key), ref));
}

export async function discardAbandonedDrafts(kv: Deno.Kv, now: Date): Promise<void> {
  const marks = await withRetries(() => Array.fromAsync(kv.list<PolicyRef>({ prefix: [DRAFTS] })), BULK_DEADLINE_MS);
  for (const { key, versionstamp, value: ref } of marks) {
    const ageMs = now.getTime() - ref.updatedAt.getTime();
    if (ageMs > DRAFT_LIFE_MS) await discardDraft(kv, { ref, mark: { key, versionstamp } });
  }
}

export function deleteChunks(operation: Deno.AtomicOperation, ref: PolicyRef | undefined): Deno.AtomicOperation {
  for (const key of ref ? keysOf(ref) : []) operation.delete(key);
  return operation;
}

/** Null when a chunk is missing. */
export async function readChunks(kv: Deno.Kv, ref: PolicyRef): Promise<Uint8Array<ArrayBuffer>[] | null> {
  const chunks = await readAll<Uint8Array<ArrayBuffer>>(kv, keysOf(ref));
  return chunks.every((chunk) => chunk !== null) ? chunks : null;
}

function keysOf({ version, chunks }: PolicyRef): Deno.KvKey[] {
  return Array.from({ length: chunks }, (_, at) => [CHUNKS, version, at]);
}
