import { createHash, randomBytes, randomInt } from "node:crypto";

const PREFIX_ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";
const PREFIX_LENGTH = 7;
const SECRET_BYTES = 32;
const TOKEN = /^ems_([a-z0-9]{7})\.([0-9a-f]{64})$/;

/** What is safe to keep of a token. */
export interface Credential {
  prefix: string;
  secretSha256: Uint8Array;
}

export function generateToken(prefix: string = generatePrefix()): Credential & { token: string } {
  const secret = randomBytes(SECRET_BYTES).toString("hex");
  // Copied, because a Buffer may be a view on shared memory that KV would store whole.
  return { token: `ems_${prefix}.${secret}`, prefix, secretSha256: new Uint8Array(sha256(secret)) };
}

export function parseToken(token: string): Credential | null {
  const match = TOKEN.exec(token);
  return match && { prefix: match[1], secretSha256: sha256(match[2]) };
}

/** The prefix of `abc1234`, `ems_abc1234` or a whole token: whoever revokes a leaked key has any of these. */
export function readPrefix(text: string): string | null {
  return /^(?:ems_)?([a-z0-9]{7})(?:\.|$)/.exec(text)?.[1] ?? null;
}

function generatePrefix(): string {
  return Array.from({ length: PREFIX_LENGTH }, () => PREFIX_ALPHABET[randomInt(PREFIX_ALPHABET.length)]).join("");
}

function sha256(secret: string): Uint8Array {
  return createHash("sha256").update(secret).digest();
}
