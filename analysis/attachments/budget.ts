import { constants, gunzipSync, inflateRawSync, inflateSync } from "node:zlib";
import type { Localized } from "../../lang.ts";

/** For one upload, with its attached messages. */
export const BUDGET = {
  bytes: { limit: 32 * 1024 * 1024, name: { en: "32 MiB unpacked", fr: "32 Mio décompressés" } },
  entries: { limit: 2000, name: { en: "2,000 archive entries", fr: "2 000 entrées d'archive" } },
  pixels: { limit: 40_000_000, name: { en: "40 million pixels", fr: "40 millions de pixels" } },
  images: { limit: 40, name: { en: "40 images", fr: "40 images" } },
  marks: { limit: 10_000, name: { en: "10,000 QR corner marks", fr: "10 000 repères de code QR" } },
  markup: { limit: 10 * 1024 * 1024, name: { en: "10 MiB of web pages", fr: "10 Mio de pages web" } },
  pages: {
    limit: 15,
    name: { en: "15 PDF pages searched for images", fr: "15 pages PDF examinées pour leurs images" },
  },
  messages: { limit: 10, name: { en: "10 attached messages", fr: "10 messages joints" } },
} as const satisfies Record<string, { limit: number; name: Localized }>;
export type Resource = keyof typeof BUDGET;

/** Files within files, and messages within messages. */
export const MAX_DEPTH = 5;

/** So that one bomb leaves something for the other files. */
const MAX_STREAM_BYTES = BUDGET.bytes.limit / 2;

const INFLATERS = { raw: inflateRawSync, zlib: inflateSync, gzip: gunzipSync };

/** Counts work as it is done. Declared sizes are the sender's to write. */
export class Budget {
  #spent = new Map<Resource, number>();
  /** Told of each refusal, so that it can name the file. */
  onRefusal: (resource: Resource) => void = () => {};

  left(resource: Resource): number {
    return BUDGET[resource].limit - (this.#spent.get(resource) ?? 0);
  }

  /** Spends it all or nothing. A refusal is reported to the analyst by itself. */
  take(resource: Resource, amount = 1): boolean {
    const isAllowed = amount <= this.left(resource);
    if (isAllowed) this.#spent.set(resource, (this.#spent.get(resource) ?? 0) + amount);
    else this.onRefusal(resource);
    return isAllowed;
  }

  /** Null when it unpacks past the budget. A cut stream gives what it holds; a damaged one throws. */
  inflate(packed: Uint8Array, format: keyof typeof INFLATERS): Uint8Array | null {
    const maxOutputLength = Math.min(this.left("bytes"), MAX_STREAM_BYTES);
    try {
      const bytes = INFLATERS[format](packed, {
        maxOutputLength: maxOutputLength || 1,
        finishFlush: constants.Z_SYNC_FLUSH,
      });
      return this.take("bytes", bytes.length) ? bytes : null;
    } catch (error) {
      // The work was done all the same, and damage may come at the very end. Deflate expands a thousandfold at most.
      this.take("bytes", Math.min(maxOutputLength, error instanceof RangeError ? Infinity : packed.length * 1032));
      if (!(error instanceof RangeError)) throw error;
      this.onRefusal("bytes");
      return null;
    }
  }
}
