import { buildTable } from "../analysis/contract.ts";
import { type Chunks, readChunks } from "../feeds/mod.ts";
import type { Reading } from "./state.ts";

/** The reader loads on first use, as a server that only follows a list has no need of it. */
export async function readEstablished(chunks: Chunks): Promise<Reading> {
  return (await import("./ranking.ts")).readRanking(chunks);
}

/** The table of a ranking on disk, with no database. It is dated as the file is. */
export async function readEstablishedFile(path: string): Promise<ArrayBufferLike> {
  using file = await Deno.open(path);
  const { entries } = await readEstablished(readChunks(file));
  return buildTable(entries, (await Deno.stat(path)).mtime ?? new Date());
}
