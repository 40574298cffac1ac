import type { KevEntry, SourceRecord } from "../record/types.ts";
import { readKevEntry } from "./kev.ts";
import type { JsonObject } from "./loose_json.ts";

/** The copy of CISA's entry in NVD's `cve` object, which does not tell of ransomware. Null when it has none. */
export function readNvdKev(cve: JsonObject, { id, description, cwe }: SourceRecord): KevEntry | null {
  if (!cve.cisaExploitAdd) return null;
  const entry = readKevEntry(id, {
    dateAdded: cve.cisaExploitAdd,
    dueDate: cve.cisaActionDue,
    requiredAction: cve.cisaRequiredAction,
    vulnerabilityName: cve.cisaVulnerabilityName,
    shortDescription: description.en,
    cwes: cwe,
  });
  return entry.dateAdded ? entry : null;
}
