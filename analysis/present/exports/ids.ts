/** Ids come from all that an object says, its times included, so one id never has two contents. */
import { createHash } from "node:crypto";

/** Anything earlier is a clock that was never set. */
const EARLIEST = Date.parse("1980-01-01T00:00:00Z");
const LATEST = Date.parse("9999-12-31T23:59:59Z");
/** STIX 2.1 §2.9. */
const OBSERVABLE_NAMESPACE = Uint8Array.fromHex("00abedb4aa42466c9c01fed23315a9b7");

function toUuid(bytes: Uint8Array, version: 4 | 5): string {
  bytes[6] = bytes[6] & 0x0f | version << 4;
  bytes[8] = bytes[8] & 0x3f | 0x80;
  return bytes.subarray(0, 16).toHex().replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** It has the form of a random UUID, which both formats ask for. */
export function contentUuid(content: unknown): string {
  return toUuid(createHash("sha256").update(JSON.stringify(content)).digest(), 4);
}

/** The UUIDv5 that every STIX producer derives from these properties, whose keys must be in order. */
export function observableUuid(defining: object): string {
  return toUuid(createHash("sha1").update(OBSERVABLE_NAMESPACE).update(JSON.stringify(defining)).digest(), 5);
}

/** Null for a date that no message can have. */
export function timestampOf(date: string | null | undefined): string | null {
  const time = Date.parse(date ?? "");
  return time >= EARLIEST && time <= LATEST ? new Date(time).toISOString() : null;
}

/**
 * The first of a message's dates that has passed, so that importing it twice adds nothing. A date to come would let the
 * sender put off the day when its indicators apply.
 */
export function objectTime(dates: readonly (string | null | undefined)[], now: string): string {
  return dates.map(timestampOf).find((time) => time && Date.parse(time) <= Date.parse(now)) ?? now;
}
