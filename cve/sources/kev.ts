import { type Chunks, FeedError } from "../../feeds/mod.ts";
import { parseCveId } from "../record/id.ts";
import type { KevEntry } from "../record/types.ts";
import { parseJson, splitJson } from "./json_splitter.ts";
import { asObject, asText } from "./loose_json.ts";

const MAX_ENTRIES = 50_000;
const MAX_ACTION_LENGTH = 2000;

/** Reads CISA's whole catalogue. Throws unless it holds as many entries as it announces. */
export async function readKev(chunks: Chunks): Promise<{ entries: KevEntry[]; unreadable: number }> {
  const entries: KevEntry[] = [];
  let found = 0, announced: unknown;
  for await (const pieces of splitJson(chunks)) {
    for (const { kind, bytes } of pieces) {
      const { count, cveID, knownRansomwareCampaignUse: use, requiredAction: action } = asObject(parseJson(bytes));
      if (kind === "envelope") announced = count;
      else if (++found > MAX_ENTRIES) throw new FeedError(`The catalogue has more than ${MAX_ENTRIES} entries`);
      const id = typeof cveID === "string" && parseCveId(cveID.trim());
      if (!id) continue;
      entries.push({
        id,
        ransomware: typeof use === "string" && use.toLowerCase() === "known",
        requiredAction: asText(action, MAX_ACTION_LENGTH) || null,
      });
    }
  }
  if (typeof announced !== "number") throw new FeedError("The file is not a KEV catalogue: it has no count");
  if (announced !== found) throw new FeedError(`The catalogue announces ${announced} entries and holds ${found}`);
  if (entries.length === 0) throw new FeedError("The catalogue holds no readable entry");
  return { entries, unreadable: found - entries.length };
}
