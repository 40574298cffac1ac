import { type Chunks, FeedError } from "../../feeds/mod.ts";
import { parseCveId } from "../record/id.ts";
import type { KevEntry } from "../record/types.ts";
import { parseJson, splitJson } from "./json_splitter.ts";
import { asArray, asLine, asObject, asText, asTime, type JsonObject } from "./loose_json.ts";

export const MAX_KEV_ENTRIES = 50_000;
const MAX_TEXT_LENGTH = 2000;
const MAX_NAME_LENGTH = 300;
const MAX_CWES = 20;

export interface Catalogue {
  entries: KevEntry[];
  unreadable: number;
  /** Epoch milliseconds. */
  releasedAt: number | null;
}

/** Reads CISA's whole catalogue. Throws unless it holds as many entries as it announces. */
export async function readKev(chunks: Chunks): Promise<Catalogue> {
  const entries: KevEntry[] = [];
  let found = 0, envelope: JsonObject = {};
  for await (const pieces of splitJson(chunks)) {
    for (const { kind, bytes } of pieces) {
      const fields = asObject(parseJson(bytes));
      if (kind === "envelope") envelope = fields;
      else if (++found > MAX_KEV_ENTRIES) throw new FeedError(`The catalogue has more than ${MAX_KEV_ENTRIES} entries`);
      const id = typeof fields.cveID === "string" && parseCveId(fields.cveID.trim());
      if (id) entries.push(readKevEntry(id, fields));
    }
  }
  const announced = envelope.count;
  if (typeof announced !== "number") throw new FeedError("The file is not a KEV catalogue: it has no count");
  if (announced !== found) throw new FeedError(`The catalogue announces ${announced} entries and holds ${found}`);
  if (entries.length === 0) throw new FeedError("The catalogue holds no readable entry");
  return { entries, unreadable: found - entries.length, releasedAt: asTime(envelope.dateReleased) };
}

/** `fields` has the catalogue's names. */
export function readKevEntry(id: string, fields: JsonObject): KevEntry {
  const use = fields.knownRansomwareCampaignUse;
  const cwes = asArray(fields.cwes).filter((cwe): cwe is string =>
    typeof cwe === "string" && /^CWE-\d{1,5}$/.test(cwe)
  );
  return {
    id,
    ransomware: typeof use === "string" && use.toLowerCase() === "known",
    requiredAction: asText(fields.requiredAction, MAX_TEXT_LENGTH) || null,
    name: asLine(fields.vulnerabilityName, MAX_NAME_LENGTH) || null,
    dateAdded: asDay(fields.dateAdded),
    dueDate: asDay(fields.dueDate),
    vendor: asLine(fields.vendorProject, MAX_NAME_LENGTH) || null,
    product: asLine(fields.product, MAX_NAME_LENGTH) || null,
    description: asText(fields.shortDescription, MAX_TEXT_LENGTH) || null,
    cwe: [...new Set(cwes)].slice(0, MAX_CWES),
  };
}

function asDay(value: unknown): string | null {
  const time = asTime(value);
  return time === null ? null : new Date(time).toISOString().slice(0, 10);
}
