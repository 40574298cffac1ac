import { joinTable } from "../analysis/contract.ts";
import { type Chunks, readChunks } from "../feeds/mod.ts";
import type { Reading } from "./state.ts";

/** The reader loads on first use, which keeps the public suffixes out of a server that only follows a list. */
export async function readEstablished(chunks: Chunks): Promise<Reading> {
  return (await import("./ranking.ts")).readRanking(chunks);
}

export async function readEstablishedAt(path: string, signal?: AbortSignal): Promise<Reading> {
  using file = await Deno.open(path);
  return await readEstablished(readChunks(file, signal));
}

/** The table of a ranking on disk, with no database. It is dated as the file is. */
export async function readEstablishedFile(path: string): Promise<ArrayBufferLike> {
  const { entries } = await readEstablishedAt(path);
  return joinTable([entries], (await Deno.stat(path)).mtime ?? new Date());
}
