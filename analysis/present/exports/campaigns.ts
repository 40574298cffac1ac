/** Campaigns as STIX and MISP. Their recipients, reporters and paths stay in the organisation. */
import type { Campaign, MispEvent, StixBundle } from "../../schema.ts";
import { CATEGORY_NAMES } from "../names.ts";
import { objectTime, timestampOf } from "./ids.ts";
import { attributesOf, detail, eventOf } from "./misp_event.ts";
import { bundleOf, datedObject, indicatorOf, observableOf, relationship, type StixObject } from "./stix_objects.ts";
import { acceptedItems, type Item, itemOf, oneLine } from "./values.ts";

const MAX_SUBJECT_LENGTH = 200;

function itemsOf({ level, indicators, senders }: Campaign): Item[] {
  if (level === "low") return [];
  const sending = new Set(senders);
  return acceptedItems(
    indicators.map(itemOf).map((item) => sending.has(item.value) ? { ...item, note: "from" } : item),
  );
}

function nameOf({ category, subject, id }: Campaign): string {
  const shown = oneLine(subject, MAX_SUBJECT_LENGTH) || id;
  return category === "none" ? shown : `${CATEGORY_NAMES[category].en}: ${shown}`;
}

function sizeOf({ count, level, score }: Campaign): string {
  return `${count} ${count === 1 ? "message" : "messages"}, ${level} (${score}/100)`;
}

function objectsOf(campaign: Campaign, now: string): StixObject[] {
  const { id, category, score } = campaign, time = objectTime([campaign.first_seen], now);
  const first = timestampOf(campaign.first_seen), last = timestampOf(campaign.last_seen);
  const object = datedObject("campaign", time, {
    name: nameOf(campaign),
    description: sizeOf(campaign),
    ...first && { first_seen: first },
    ...last && { last_seen: last },
    external_references: [{ source_name: "emlscope", external_id: id }],
  });
  return [
    object,
    ...itemsOf(campaign).flatMap((item) => {
      const observable = observableOf(item), indicator = indicatorOf(item, { time, category, score });
      return [
        observable,
        indicator,
        relationship([indicator, "based-on", observable], time),
        relationship([indicator, "indicates", object], time),
      ];
    }),
  ];
}

/** `now` dates a campaign that has no date of its own. */
export function campaignsToStix(campaigns: readonly Campaign[], now = new Date().toISOString()): StixBundle {
  return bundleOf(campaigns.flatMap((campaign) => objectsOf(campaign, now)));
}

/** One event for each, in the envelope of MISP's own JSON export, which its import reads. */
export function campaignsToMisp(
  campaigns: readonly Campaign[],
  now = new Date().toISOString(),
): { response: MispEvent[] } {
  const response = campaigns.map((campaign) => {
    const { id, level, category, subject } = campaign, time = objectTime([campaign.first_seen], now);
    return eventOf({ source: id, info: `${nameOf(campaign)} (${sizeOf(campaign)})`, time, level, category }, [
      ...detail("email-subject", subject),
      ...itemsOf(campaign).flatMap(attributesOf),
    ]);
  });
  return { response };
}
