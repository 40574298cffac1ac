import { asBuffer, decodeText } from "../../../message/charsets.ts";
import type { Inspector } from "../../inspection.ts";
import { inflate } from "../../inflate.ts";
import { beforeNul } from "./members.ts";

// RFC 1952, 2.3.
const HEADER_SIZE = 10, FLAG_EXTRA = 4, FLAG_NAME = 8;
const UNPACKED_SUFFIX = new Map([[".tgz", ".tar"], [".svgz", ".svg"]]);

function storedName(bytes: Uint8Array): string {
  if (!(bytes[3] & FLAG_NAME)) return "";
  const extraSize = bytes[3] & FLAG_EXTRA ? 2 + asBuffer(bytes).readUInt16LE(HEADER_SIZE) : 0;
  return decodeText(beforeNul(bytes.subarray(HEADER_SIZE + extraSize)), null);
}

export const inspectGzip: Inspector = (bytes, inspection) => {
  const name = storedName(bytes) ||
    inspection.name?.replace(/\.(?:gz|gzip|z|tgz|svgz)$/i, (suffix) => UNPACKED_SUFFIX.get(suffix.toLowerCase()) ?? "");
  inspection.member({
    name: name || null,
    size: asBuffer(bytes).readUInt32LE(bytes.length - 4),
    read: () => inflate(bytes, { format: "gzip", budget: inspection.budget }),
  });
};
