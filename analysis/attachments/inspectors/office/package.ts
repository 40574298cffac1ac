import { decodeText } from "../../../bytes/mod.ts";
import type { Inspection, Member } from "../../inspection.ts";
import { UNPACKED_BYTES } from "../../limits.ts";
import { readZip } from "../archives/mod.ts";
import { PARTS } from "../embedded.ts";
import { scanXml, type XmlHandler } from "../xml.ts";
import { PART_NAMES } from "./limits.ts";

export type Part = Member & { name: string };

/** Honest sheets unpack to 30 times their packed size at most. */
const MAX_HONEST_RATIO = 100;

const UNREADABLE = { en: "a part that cannot be read", fr: "une partie illisible" };
const PADDED = {
  en: "a part that padding made too large to read",
  fr: "une partie rendue illisible par du remplissage",
};

/** The parts of a zipped document. One bad part must not hide the others. */
export class Package {
  readonly parts: Part[] = [];
  /** What the document may still unpack before it counts as padded. */
  #honestBytes: number;

  constructor(bytes: Uint8Array, private inspection: Inspection) {
    this.#honestBytes = MAX_HONEST_RATIO * bytes.length;
    for (const part of readZip(bytes, inspection.budget)) {
      if (!inspection.budget.take(PART_NAMES)) break;
      if (!part.name.endsWith("/")) this.parts.push(part);
    }
  }

  read(part: Part): Uint8Array | null {
    const { budget } = this.inspection;
    if (!budget.take(PARTS)) return null;
    const left = budget.left(UNPACKED_BYTES);
    let bytes;
    try {
      bytes = part.read?.();
    } catch {
      this.inspection.skipped(UNREADABLE);
      return null;
    }
    this.#honestBytes -= left - budget.left(UNPACKED_BYTES);
    const excessive = this.#honestBytes < 0;
    if (!bytes) this.inspection.skipped(excessive ? PADDED : UNREADABLE, { excessive });
    return bytes ?? null;
  }

  readText(part: Part): string {
    const bytes = this.read(part);
    return bytes ? decodeText(bytes, "utf-8") : "";
  }

  readXml(part: Part, handler: XmlHandler): void {
    scanXml(this.readText(part), handler);
  }

  /** For their QR codes. */
  reportPictures(): void {
    for (const part of this.parts) {
      const isPicture = /\.(?:png|jpe?g|gif|bmp)$/i.test(part.name) &&
        !/^(?:docProps|Thumbnails)\/thumbnail\./i.test(part.name);
      const bytes = isPicture && this.read(part);
      if (bytes) this.inspection.part(bytes);
    }
  }
}
