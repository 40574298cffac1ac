import { createHash } from "node:crypto";
import { VERSION } from "../version.ts";
import { type Edition, HashTable } from "./policy/mod.ts";
import type { AnalysisOptions, Tables } from "./request.ts";
import type { EmlAnalysis } from "./schema.ts";

const DIGEST_LENGTH = 16;

/** The weights take longer to hash than a message takes to analyse. */
const modelDigests = new WeakMap<ArrayBufferLike, string>();
const editions = new WeakMap<ArrayBufferLike, Edition>();

/** Names what a verdict depends on besides the message, so that it can be explained later. */
export function describeEngine(
  { model, established, blocked = [] }: Tables,
  { organisation, policy }: AnalysisOptions,
): EmlAnalysis["engine"] {
  if (!modelDigests.has(model)) modelDigests.set(model, digestOf(new Uint8Array(model)));
  const settings = [
    organisation?.protectedDomains ?? [],
    organisation?.trustedReceivers ?? [],
    policy ? [policy.digest] : [],
  ];
  return {
    version: VERSION,
    model: modelDigests.get(model)!,
    lists: {
      established: established ? editionOf(established) : null,
      blocked: blocked.map(({ name, table }) => ({ name, ...editionOf(table) })),
    },
    policy: settings.some((names) => names.length > 0)
      ? digestOf(JSON.stringify(settings.map((names) => [...new Set(names)].sort())))
      : null,
  };
}

function editionOf(table: ArrayBufferLike): Edition {
  if (!editions.has(table)) editions.set(table, new HashTable(table).edition);
  return { ...editions.get(table)! };
}

function digestOf(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex").slice(0, DIGEST_LENGTH);
}
