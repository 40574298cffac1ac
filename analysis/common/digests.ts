import { createHash } from "node:crypto";

export const DIGEST_ALGORITHMS = ["md5", "sha1", "sha256"] as const;
export type Digests = Record<typeof DIGEST_ALGORITHMS[number], string>;

export function digestsOf(bytes: Uint8Array): Digests {
  const hex = (algorithm: string) => createHash(algorithm).update(bytes).digest("hex");
  return { md5: hex("md5"), sha1: hex("sha1"), sha256: hex("sha256") };
}
