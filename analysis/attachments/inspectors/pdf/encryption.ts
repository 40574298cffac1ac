import { Buffer } from "node:buffer";
import { createCipheriv, createDecipheriv, createHash } from "node:crypto";
import { type Dict, Keyword, PdfString, type Value } from "./lexer.ts";
import type { PdfObject } from "./scan.ts";

export type Decrypt = (bytes: Uint8Array, owner: PdfObject, use: "StrF" | "StmF") => Uint8Array;
type Settings = { encrypt: Dict; id: Value };

/** What is needed of a document: its values, with references followed. */
interface Resolver {
  resolve(value: Value): Value;
  get(owner: Value, key: string): Value;
  number(owner: Value, key: string): number | undefined;
}

const PADDING = Buffer.from("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a", "hex");

/** About what `openWithoutPassword` costs, in `KEY_ROUNDS`. */
export function roundsToOpen(document: Resolver, encrypt: Dict): number {
  return (document.number(encrypt, "R") ?? 0) > 5 ? 400 : 50;
}

/** The standard security handler (ISO 32000-2, 7.6.4) with an empty password. Null when a real one is needed. */
export function openWithoutPassword(document: Resolver, settings: Settings): Decrypt | null {
  const { encrypt } = settings;
  const revision = document.number(encrypt, "R") ?? 0;
  if (document.get(encrypt, "Filter") !== "Standard") return null;
  const key = revision >= 5 ? modernKey(document, encrypt) : legacyKey(document, settings);
  if (!key) return null;
  return (bytes, { id, generation }, use) => {
    const filter = document.get(encrypt, use);
    const method = revision < 4
      ? "V2"
      : typeof filter === "string" && document.get(document.get(document.get(encrypt, "CF"), filter), "CFM");
    if (method === "AESV3" && revision >= 5) return decryptAes(bytes, key);
    if (method !== "V2" && method !== "AESV2") return bytes;
    const owner = Uint8Array.of(id, id >> 8, id >> 16, generation, generation >> 8);
    if (method === "AESV2") return decryptAes(bytes, hash("md5", [key, owner, Buffer.from("sAlT")]));
    return rc4(bytes, hash("md5", [key, owner]).subarray(0, key.length + 5));
  };
}

function legacyKey(document: Resolver, { encrypt, id }: Settings): Uint8Array | null {
  const revision = document.number(encrypt, "R") ?? 2;
  const bits = revision === 2 ? 40 : revision === 4 ? 128 : document.number(encrypt, "Length") ?? 40;
  const length = Math.max(bits >> 3, 5);
  const permissions = Buffer.alloc(4);
  permissions.writeInt32LE((document.number(encrypt, "P") ?? 0) | 0);
  const fileId = bytesOf(document.resolve(id));
  const parts = [PADDING, bytesOf(document.get(encrypt, "O")).subarray(0, 32), permissions, fileId];
  const metadata = document.get(encrypt, "EncryptMetadata");
  if (revision === 4 && metadata instanceof Keyword && metadata.word === "false") parts.push(Buffer.alloc(4, 255));
  let key = hash("md5", parts).subarray(0, length);
  for (let round = 0; revision > 2 && round < 50; round++) key = hash("md5", [key]).subarray(0, length);
  let check: Uint8Array = revision === 2 ? PADDING : hash("md5", [PADDING, fileId]);
  for (let round = 0; round < (revision === 2 ? 1 : 20); round++) check = rc4(check, key.map((byte) => byte ^ round));
  return bytesOf(document.get(encrypt, "U")).subarray(0, check.length).equals(check) ? key : null;
}

function modernKey(document: Resolver, encrypt: Dict): Uint8Array | null {
  const user = bytesOf(document.get(encrypt, "U"));
  const wrapped = bytesOf(document.get(encrypt, "UE")).subarray(0, 32);
  const derive = document.number(encrypt, "R") === 5 ? (salt: Uint8Array) => hash("sha256", [salt]) : hardenedHash;
  if (wrapped.length < 32 || !derive(user.subarray(32, 40)).equals(user.subarray(0, 32))) return null;
  return cbc(Buffer.concat([Buffer.alloc(16), wrapped]), derive(user.subarray(40, 48)));
}

/** Algorithm 2.B. It ends within 288 rounds. */
function hardenedHash(salt: Uint8Array): Buffer {
  let key = hash("sha256", [salt]);
  for (let round = 0, last = 0; round < 64 || last > round - 32; round++) {
    const cipher = createCipheriv("aes-128-cbc", key.subarray(0, 16), key.subarray(16, 32)).setAutoPadding(false);
    const mixed = Buffer.concat([cipher.update(Buffer.alloc(key.length * 64, key)), cipher.final()]);
    key = hash(["sha256", "sha384", "sha512"][mixed.subarray(0, 16).reduce((sum, byte) => sum + byte) % 3], [mixed]);
    last = mixed[mixed.length - 1];
  }
  return key.subarray(0, 32);
}

function bytesOf(value: Value): Buffer {
  return Buffer.from(value instanceof PdfString ? value.bytes : "", "latin1");
}

function hash(algorithm: string, parts: Uint8Array[]): Buffer {
  return createHash(algorithm).update(Buffer.concat(parts)).digest();
}

/** The first block is the initialisation vector. */
function cbc(bytes: Uint8Array, key: Uint8Array): Buffer {
  const cipher = createDecipheriv(`aes-${key.length * 8}-cbc`, key, bytes.subarray(0, 16)).setAutoPadding(false);
  return Buffer.concat([cipher.update(bytes.subarray(16, bytes.length & ~15)), cipher.final()]);
}

function decryptAes(bytes: Uint8Array, key: Uint8Array): Uint8Array {
  if (bytes.length < 32) return new Uint8Array();
  const plain = cbc(bytes, key);
  const padding = plain[plain.length - 1];
  return padding <= 16 ? plain.subarray(0, plain.length - padding) : plain;
}

/** node:crypto does not offer it. */
function rc4(bytes: Uint8Array, key: Uint8Array): Uint8Array {
  const state = new Uint8Array(256).map((_, index) => index);
  let j = 0;
  const swap = (i: number, extra: number) => {
    const held = state[i];
    j = (j + held + extra) & 255;
    state[i] = state[j];
    state[j] = held;
    return (state[i] + held) & 255;
  };
  for (let i = 0; i < 256; i++) swap(i, key[i % key.length]);
  j = 0;
  return bytes.map((byte, index) => byte ^ state[swap((index + 1) & 255, 0)]);
}
