import { createHash } from "node:crypto";

const CANDIDATE = /\b(?:0x[\da-fA-F]{40}|(?:bc|ltc|BC)1[a-zA-Z\d]{25,87}|[13LMTD48][1-9A-HJ-NP-Za-km-z]{25,94})\b/g;
const BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
const BECH32 = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const BECH32_GENERATORS = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
const BECH32M_CONSTANT = 0x2bc830a3;
const MONERO_LENGTH = 95;
const MAX_CANDIDATES = 20;

function hasBase58Checksum(address: string): boolean {
  let value = 0n;
  for (const character of address) value = value * 58n + BigInt(BASE58.indexOf(character));
  const hex = value.toString(16).padStart(50, "0");
  const inner = createHash("sha256").update(hex.slice(0, 42), "hex").digest();
  return hex.length === 50 && createHash("sha256").update(inner).digest("hex").startsWith(hex.slice(42));
}

function hasBech32Checksum(address: string): boolean {
  const separator = address.lastIndexOf("1");
  const prefix = Array.from(address.slice(0, separator), (character) => character.charCodeAt(0));
  const data = Array.from(address.slice(separator + 1), (character) => BECH32.indexOf(character));
  let sum = 1;
  for (const value of [...prefix.map((code) => code >> 5), 0, ...prefix.map((code) => code & 31), ...data]) {
    const top = sum >> 25;
    sum = BECH32_GENERATORS.reduce((next, term, bit) => top >> bit & 1 ? next ^ term : next, (sum & 0x1ffffff) << 5);
    sum ^= value;
  }
  return sum === 1 || sum === BECH32M_CONSTANT;
}

/** Ethereum and Monero checksums need Keccak, which the runtime lacks: those two are taken by shape. */
function isWallet(address: string): boolean {
  if (address.startsWith("0x")) return true;
  if (/^(?:bc|ltc)1/i.test(address)) return hasBech32Checksum(address.toLowerCase());
  return /^[48]/.test(address) ? address.length === MONERO_LENGTH : hasBase58Checksum(address);
}

export function findWallets(text: string): string[] {
  return [...new Set(text.match(CANDIDATE))].slice(0, MAX_CANDIDATES).filter(isWallet);
}
