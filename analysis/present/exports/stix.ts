/** An analysis as a STIX 2.1 bundle: the message, what it holds, and what to block. */
import type { EmlAnalysis, StixBundle } from "../../schema.ts";
import { timestampOf } from "./ids.ts";
import type { Exported } from "./items.ts";
import {
  bundleOf,
  datedObject,
  indicatorOf,
  observableOf,
  relationship,
  type StixObject,
  stixObject,
} from "./stix_objects.ts";
import { accepted, oneLine } from "./values.ts";

const MAX_FIELD_LENGTH = 1000;

/** Its id is not the one of §2.9, which two messages with one sender and subject would share. */
function messageOf({ described, rawHash }: Exported, observables: ReadonlyMap<string, StixObject>): StixObject {
  const { message, attachments, authentication } = described;
  const addressOf = (address?: string | null) => observables.get(accepted("email", address?.toLowerCase() ?? "") ?? "");
  const field = (text: string | null) => oneLine(text ?? "", MAX_FIELD_LENGTH);
  const withValues = (fields: object) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  const parts = attachments.flatMap(({ sha256, content_type: type, inline }) => {
    const file = observables.get(sha256 ?? "");
    const disposition = inline ? "inline" : "attachment";
    return file ? { content_type: field(type), content_disposition: disposition, body_raw_ref: file.id } : [];
  });
  const headers = withValues({
    "Reply-To": addressOf(message.reply_to.address)?.value,
    "Return-Path": addressOf(message.return_path)?.value,
  });
  return stixObject("email-message", {
    is_multipart: parts.length > 0,
    ...withValues({
      date: timestampOf(message.date),
      subject: field(message.subject),
      message_id: field(message.message_id),
      from_ref: addressOf(message.from.address)?.id,
      sender_ref: addressOf(authentication.identities.find(({ role }) => role === "sender")?.address)?.id,
      additional_header_fields: Object.keys(headers).length > 0 && headers,
      body_multipart: parts.length > 0 && parts,
      // `raw_email_ref` would need an artifact with the bytes.
      x_emlscope_sha256: rawHash,
    }),
  });
}

export function toStix(analysis: EmlAnalysis, exported: Exported): StixBundle {
  const { verdict: { category, score }, related_cves: cves, lang } = analysis;
  const { described: { verdict: { signals } }, items, rawHash, title, time } = exported;
  const observables = new Map(items.map((item) => [item.value, observableOf(item)]));
  const message = messageOf(exported, observables), raw = observables.get(rawHash ?? "");
  const indicators = items.filter(({ isIndicator }) => isIndicator).flatMap((item) => {
    const indicator = indicatorOf(item, { time, category, score });
    return [
      indicator,
      relationship([indicator, "based-on", observables.get(item.value)!], time),
      relationship([indicator, "related-to", message], time),
    ];
  });
  const techniques = [...new Set(signals.flatMap(({ points, attack }) => points ? attack : []))].map((id) =>
    datedObject("attack-pattern", time, {
      name: id,
      external_references: [{ source_name: "mitre-attack", external_id: id }],
    })
  );
  const vulnerabilities = cves.map(({ id, note }) =>
    datedObject("vulnerability", time, {
      name: id,
      description: note,
      lang,
      external_references: [{ source_name: "cve", external_id: id }],
    })
  );
  const related = [...raw ? [raw] : [], ...techniques, ...vulnerabilities];
  const objects = [
    message,
    ...observables.values(),
    ...indicators,
    ...techniques,
    ...vulnerabilities,
    ...related.map((object) => relationship([message, "related-to", object], time)),
  ];
  const report = datedObject("report", time, {
    name: title,
    description: [analysis.verdict.summary, ...signals.map(({ label, points }) => `${label} (${points})`)].join("\n")
      .toWellFormed(),
    lang,
    report_types: ["threat-report"],
    published: time,
    object_refs: objects.map(({ id }) => id),
  });
  return bundleOf([report, ...objects]);
}
