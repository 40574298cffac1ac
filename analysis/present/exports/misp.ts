/** An analysis as a MISP event. */
import type { EmlAnalysis, MispEvent } from "../../schema.ts";
import type { Exported } from "./items.ts";
import { attributesOf, detail, eventOf } from "./misp_event.ts";

export function toMisp(analysis: EmlAnalysis, { described, items, title, time }: Exported): MispEvent {
  const { verdict: { level, category }, related_cves: cves, file } = analysis, { message, attachments } = described;
  const hashes = new Set(items.map(({ value }) => value));
  return eventOf({ source: file.sha256, info: title, time, level, category }, [
    ...detail("email-subject", message.subject),
    ...detail("email-message-id", message.message_id),
    ...items.flatMap(attributesOf),
    ...attachments.flatMap(({ filename, sha256 }) =>
      hashes.has(sha256 ?? "") ? detail("email-attachment", filename) : []
    ),
    ...cves.map(({ id, note }) => (
      { type: "vulnerability", category: "External analysis", value: id, to_ids: false, comment: note }
    )),
  ]);
}
