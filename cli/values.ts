/** Readers for values typed as options or settings. Their errors say what was expected; the caller adds the name. */
import { InvalidArgumentError } from "commander";
import { DAY_MS, HOUR_MS } from "../time.ts";

const UNIT_MS = { m: 60_000, h: HOUR_MS, d: DAY_MS };
const DURATION = /^(\d{1,5})([mhd])$/;
const ISO_8601 = /^(\d{4}-\d\d-\d\d)(?:(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

export function readInteger(text: string, { min, max }: { min: number; max: number }): number {
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= min && value <= max) return value;
  throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
}

export function splitList(text: string): string[] {
  return text.split(",").map((item) => item.trim()).filter((item) => item !== "");
}

export function readChoices<T extends string>(text: string, choices: readonly T[]): T[] {
  const items = splitList(text);
  if (items.length > 0 && items.every((item): item is T => choices.includes(item as T))) return items;
  throw new InvalidArgumentError(`Expected one or more of ${choices.join(", ")}, separated by commas.`);
}

/** Reads a distance from now, such as `90d`, or an ISO 8601 date. A date without a zone is UTC. */
export function readMoment(text: string, direction: "future" | "past"): Date {
  const duration = DURATION.exec(text);
  if (duration) {
    const distanceMs = Number(duration[1]) * UNIT_MS[duration[2] as keyof typeof UNIT_MS];
    return new Date(Date.now() + (direction === "future" ? distanceMs : -distanceMs));
  }
  const [, day, time = "T00:00", zone = "Z"] = ISO_8601.exec(text) ?? [];
  const moment = new Date(`${day}${time}${zone}`);
  // Date rolls 30 February over into March.
  if (day && !Number.isNaN(moment.getTime()) && new Date(day).toISOString().startsWith(day)) return moment;
  throw new InvalidArgumentError("Expected a duration such as 90d, 12h or 30m, or a date such as 2030-01-31.");
}
