import { Buffer } from "node:buffer";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { EMPTY_POLICY, type Policy } from "../../analysis/contract.ts";

/** The checked policy is kept beside its text, so that a release with stricter checks still opens it. */
export interface PolicyRecord {
  policy: Policy;
  source: string;
}

export function encodeRecord({ policy, source }: PolicyRecord): Promise<Uint8Array> {
  return promisify(gzip)(JSON.stringify({ policy, source }));
}

/** Null when the bytes are damaged, which gzip's checksum tells. */
export async function decodeRecord(chunks: readonly Uint8Array[]): Promise<PolicyRecord | null> {
  try {
    const { policy, source } = JSON.parse((await promisify(gunzip)(Buffer.concat(chunks))).toString());
    // A key added since it was stored is empty.
    return { policy: { ...EMPTY_POLICY, ...policy }, source };
  } catch {
    return null;
  }
}
