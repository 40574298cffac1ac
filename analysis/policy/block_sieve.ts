import { blockEntries } from "./block_keys.ts";
import type { Entry } from "./entries.ts";
import { EstablishedDomains } from "./established.ts";

/** The table entries of a block list's value, or none when it is spared. */
export type BlockSieve = (entry: Entry) => bigint[];

/** The built-in tables load on first use, which keeps them out of a server that only follows lists. */
export async function loadBlockSieve(establishedTable: ArrayBufferLike | null): Promise<BlockSieve> {
  const { isSpared } = await import("./spared.ts"), established = new EstablishedDomains(establishedTable);
  return (entry) => isSpared(entry, established) ? [] : blockEntries(entry);
}
