/** What a document or a page holds besides its text. */
import type { Limit } from "../../common/mod.ts";
import type { Inspection } from "../inspection.ts";
import { UNPACKED_BYTES } from "../limits.ts";

/** A long presentation has a thousand. */
export const PARTS: Limit = {
  amount: 10_000,
  honest: 10_000,
  name: { en: "10,000 parts and objects of documents", fr: "10 000 parties et objets de documents" },
};

/** Its bytes are charged: objects can overlap, and each level of nesting reads them again. */
export function reportEmbedded(
  { name, content }: { name: string | null; content: Uint8Array },
  inspection: Inspection,
): void {
  const size = content.length;
  inspection.member({ name, size, read: () => inspection.budget.take(UNPACKED_BYTES, size) ? content : null });
}
