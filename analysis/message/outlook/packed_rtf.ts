/** The RTF body of a .msg or a winmail.dat, within the upload's budget. */
import type { Budget, Limit } from "../../common/mod.ts";
import { decompressRtf } from "./compressed_rtf.ts";
import { readRtfBody, type RtfBody } from "./rtf_body.ts";

const MIB = 1024 * 1024;

const RTF_BYTES: Limit = {
  amount: 16 * MIB,
  honest: 4 * MIB,
  name: { en: "16 MiB of RTF bodies", fr: "16 Mio de corps RTF" },
};
const ONE_BODY: Limit = { amount: 8 * MIB, name: { en: "8 MiB for an RTF body", fr: "8 Mio pour un corps RTF" } };

/** Null when it is packed by an unknown method. What passes a limit is cut, and reported to the budget. */
export function readPackedRtf(packed: Uint8Array, budget: Budget): RtfBody | null {
  // One byte more shows whether there was more.
  const rtf = decompressRtf(packed, Math.min(ONE_BODY.amount, budget.left(RTF_BYTES)) + 1);
  if (!rtf) return null;
  if (rtf.length > ONE_BODY.amount) budget.refuse(ONE_BODY, { excessive: true });
  return readRtfBody(rtf.subarray(0, budget.takeUpTo(RTF_BYTES, Math.min(rtf.length, ONE_BODY.amount))), budget);
}
