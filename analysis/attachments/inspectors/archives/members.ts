import type { Localized } from "../../../../lang.ts";
import type { Budget } from "../../../common/mod.ts";
import type { Inspection, Member } from "../../inspection.ts";
import { UNPACKED_BYTES } from "../../limits.ts";

export type NamedMember = Member & { name: string };

export const DAMAGED: Localized = {
  en: "the archive is damaged or cut short, so its list may be incomplete",
  fr: "l'archive est endommagée ou tronquée, sa liste peut donc être incomplète",
};

/** Reads bytes kept as they are. They are charged too, since many entries can point at the same ones. */
export function stored(bytes: Uint8Array, budget: Budget): () => Uint8Array | null {
  return () => budget.take(UNPACKED_BYTES, bytes.length) ? bytes : null;
}

export function beforeNul(bytes: Uint8Array): Uint8Array {
  const end = bytes.indexOf(0);
  return end < 0 ? bytes : bytes.subarray(0, end);
}

export function reportEncryptedList(inspection: Inspection): void {
  inspection.finding("encrypted", inspection.name ?? "");
  inspection.skipped({
    en: "the archive is encrypted, names included",
    fr: "l'archive est chiffrée, noms compris",
  });
}
