/** The STIX 2.1 objects that the bundles of a message and of campaigns share. */
import { defangText } from "../../common/mod.ts";
import type { StixBundle } from "../../schema.ts";
import type { Category, IndicatorType } from "../../vocabulary.ts";
import { CATEGORY_NAMES, INDICATOR_NAMES } from "../names.ts";
import { contentUuid, observableUuid } from "./ids.ts";
import { type Item, oneLine } from "./values.ts";

const MAX_NAMED_LENGTH = 120;
const TYPES: Record<IndicatorType, string> = {
  url: "url",
  domain: "domain-name",
  email: "email-addr",
  ip: "ipv4-addr",
  sha256: "file",
  // STIX defines no object for these, so they are custom ones (§11).
  phone: "x-phone-number",
  iban: "x-iban",
  wallet: "x-cryptocurrency-wallet",
};

export type StixObject = NonNullable<StixBundle["objects"]>[number];

/** What the indicators of one message or campaign have in common. */
export interface Grounds {
  time: string;
  category: Category;
  score: number;
}

function typeOf({ type, value }: Item): string {
  return type === "ip" && value.includes(":") ? "ipv6-addr" : TYPES[type];
}

export function stixObject(type: string, properties: object): StixObject {
  return { type, spec_version: "2.1", id: `${type}--${contentUuid([type, properties])}`, ...properties };
}

export function datedObject(type: string, time: string, properties: object): StixObject {
  return stixObject(type, { created: time, modified: time, ...properties });
}

/** Nothing in it but what its id comes from, or what follows from that. */
export function observableOf(item: Item): StixObject {
  const type = typeOf(item), { value, file } = item;
  const observable = (defining: object, rest = {}): StixObject => (
    { type, spec_version: "2.1", id: `${type}--${observableUuid(defining)}`, ...defining, ...rest }
  );
  if (type !== "file") return observable({ value });
  const named = file?.name ? { name: file.name } : {};
  if (!file?.md5) return observable({ hashes: { "SHA-256": value }, ...named });
  // §2.9 would derive the id from the MD5, which a sender can make two files share.
  return stixObject(type, {
    ...named,
    size: file.size,
    hashes: { MD5: file.md5, "SHA-1": file.sha1, "SHA-256": value },
  });
}

/** In English whatever the request's language, so that it stays one object. */
export function indicatorOf(item: Item, { time, category, score }: Grounds): StixObject {
  const property = item.type === "sha256" ? "hashes.'SHA-256'" : "value";
  const shown = defangText(oneLine(item.file?.name || item.value, MAX_NAMED_LENGTH));
  return datedObject("indicator", time, {
    name: `${CATEGORY_NAMES[category].en}: ${INDICATOR_NAMES[item.type].en.toLowerCase()} ${shown}`,
    indicator_types: ["malicious-activity"],
    // Only a quote and a backslash have meaning inside a string of a pattern (§9.2).
    pattern: `[${typeOf(item)}:${property} = '${item.value.replace(/['\\]/g, "\\$&")}']`,
    pattern_type: "stix",
    valid_from: time,
    confidence: score,
  });
}

export function relationship([source, kind, target]: [StixObject, string, StixObject], time: string): StixObject {
  return datedObject("relationship", time, { relationship_type: kind, source_ref: source.id, target_ref: target.id });
}

export function bundleOf(all: readonly StixObject[]): StixBundle {
  const byId = new Map(all.map((object) => [object.id, object]));
  const bundle = { type: "bundle", id: `bundle--${contentUuid([...byId.keys()])}` } as const;
  // §8.1: an empty bundle has no list at all.
  return byId.size ? { ...bundle, objects: [...byId.values()] } : bundle;
}
