/** An event in MISP's core format, for a message or a campaign. */
import type { MispEvent, Verdict } from "../../schema.ts";
import type { Level } from "../../vocabulary.ts";
import { contentUuid } from "./ids.ts";
import { type Item, oneLine } from "./values.ts";

const THREAT_LEVELS: Record<Level, string> = { critical: "1", high: "1", moderate: "2", low: "3" };
const OWN_ORGANISATION_ONLY = "0";
const INHERITED = "5";
const COMPLETED = "2";
const MAX_TEXT_LENGTH = 1000;

const NETWORK = "Network activity", PAYLOAD = "Payload delivery", FRAUD = "Financial fraud";

export interface Attribute {
  type: string;
  category: string;
  value: string;
  to_ids: boolean;
  comment: string;
}

interface Event extends Pick<Verdict, "level" | "category"> {
  /** Tells apart events that would say the same. */
  source: string;
  info: string;
  time: string;
}

/** MISP has a type for few currencies. The address's checksum or length was checked when it was found. */
function walletType(address: string): string {
  if (/^(?:[13]|bc1)/i.test(address)) return "btc";
  return /^[48]/.test(address) ? "xmr" : "other";
}

function classify({ type, value, note }: Item): [category: string, type: string] {
  if (type === "url" || type === "domain") return [NETWORK, type];
  if (type === "ip") return [NETWORK, /connecting_ip|origin_ip|received/.test(note) ? "ip-src" : "ip-dst"];
  if (type === "phone") return [FRAUD, "phone-number"];
  if (type === "iban") return [FRAUD, type];
  if (type === "wallet") return [FRAUD, walletType(value)];
  if (type !== "email") return [PAYLOAD, type];
  return [PAYLOAD, /\b(?:from|sender|return_path)\b/.test(note) ? "email-src" : "email"];
}

/** Something that describes the message. None for an empty value, which MISP refuses. */
export function detail(type: string, text: string | null | undefined, comment = ""): Attribute[] {
  const value = oneLine(text ?? "", MAX_TEXT_LENGTH);
  return value ? [{ type, category: PAYLOAD, value, to_ids: false, comment }] : [];
}

export function attributesOf(item: Item): Attribute[] {
  const [category, type] = classify(item), { value, file } = item, comment = oneLine(item.note, MAX_TEXT_LENGTH);
  return [
    { type, category, value, to_ids: item.isIndicator, comment },
    ...detail("md5", file?.md5, comment),
    ...detail("sha1", file?.sha1, comment),
  ];
}

export function eventOf({ source, info, time, level, category }: Event, all: readonly Attribute[]): MispEvent {
  const timestamp = String(Math.floor(Date.parse(time) / 1000));
  // MISP refuses a value that the event already has under that type.
  const attributes = [...Map.groupBy(all, ({ type, value }) => `${type} ${value}`).values()].map(([first]) => first);
  const event = {
    info,
    date: time.slice(0, 10),
    timestamp,
    threat_level_id: THREAT_LEVELS[level],
    analysis: COMPLETED,
    distribution: OWN_ORGANISATION_ONLY,
    published: false,
    Tag: [{ name: `emlscope:level="${level}"` }, { name: `emlscope:category="${category}"` }],
  };
  const uuid = contentUuid([source, event, attributes]);
  // An attribute's uuid may belong to one event only.
  const Attribute = attributes.map((attribute, index) => (
    { uuid: contentUuid([uuid, index]), ...attribute, distribution: INHERITED, timestamp }
  ));
  return { Event: { uuid, ...event, Attribute } };
}
