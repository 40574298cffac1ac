/** An analysis as an event in MISP's core format. */
import type { EmlAnalysis, MispEvent } from "../../schema.ts";
import type { Level } from "../../vocabulary.ts";
import { type Item, objectUuid, titleOf } from "./items.ts";

const THREAT_LEVELS: Record<Level, string> = { critical: "1", high: "1", moderate: "2", low: "3" };
const OWN_ORGANISATION_ONLY = "0";
const INHERITED = "5";
const COMPLETED = "2";

const NETWORK = "Network activity", PAYLOAD = "Payload delivery", FRAUD = "Financial fraud";

/** MISP has a type for few currencies. The address's checksum or length was checked when it was found. */
function walletType(address: string): string {
  if (/^(?:[13]|bc1)/i.test(address)) return "btc";
  return /^[48]/.test(address) ? "xmr" : "other";
}

function classify({ kind, value, note }: Item): [category: string, type: string] {
  if (kind === "url" || kind === "domain") return [NETWORK, kind];
  if (kind === "ip") return [NETWORK, /link|hidden_destination|indicator/.test(note) ? "ip-dst" : "ip-src"];
  if (kind === "phone") return [FRAUD, "phone-number"];
  if (kind === "iban") return [FRAUD, kind];
  if (kind === "wallet") return [FRAUD, walletType(value)];
  if (kind !== "email") return [PAYLOAD, kind];
  return [PAYLOAD, /\b(?:from|sender|return_path)\b/.test(note) ? "email-src" : "email"];
}

export function toMisp(analysis: EmlAnalysis, items: readonly Item[]): MispEvent {
  const { created_at: time, verdict, message, related_cves: cves } = analysis;
  const timestamp = String(Math.floor(Date.parse(time) / 1000));
  const attribute = ([category, type]: [string, string], { value, note, isIndicator }: Omit<Item, "kind">) => ({
    uuid: objectUuid(analysis, `${type} ${value}`),
    type,
    category,
    value,
    to_ids: isIndicator,
    comment: note,
    distribution: INHERITED,
    timestamp,
  });
  const subject = { value: message.subject.slice(0, 1000).toWellFormed(), note: "", isIndicator: false };
  return {
    Event: {
      uuid: objectUuid(analysis, "event"),
      info: titleOf(analysis),
      date: time.slice(0, 10),
      timestamp,
      threat_level_id: THREAT_LEVELS[verdict.level],
      analysis: COMPLETED,
      distribution: OWN_ORGANISATION_ONLY,
      published: false,
      Tag: [{ name: `emlscope:level="${verdict.level}"` }],
      Attribute: [
        ...subject.value ? [attribute([PAYLOAD, "email-subject"], subject)] : [],
        ...items.map((item) => attribute(classify(item), item)),
        ...cves.map(({ id, note }) =>
          attribute(["External analysis", "vulnerability"], { value: id, note, isIndicator: false })
        ),
      ],
    },
  };
}
