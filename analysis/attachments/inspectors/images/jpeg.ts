import type { Buffer } from "node:buffer";
import type { Picture } from "./picture.ts";

const [PROGRESSIVE, END, SCAN] = [0xc2, 0xd9, 0xda];
/** Also the kinds that cannot be decoded: their size may show that there is no need to. */
const FRAMES = new Set([0xc0, 0xc1, 0xc2, 0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf]);

/** Walks the markers, to learn what decoding would cost. */
export function openJpeg(file: Buffer): Picture {
  let frame = 0, scans = 0, at = 2;
  for (; at + 4 <= file.length; at++) {
    if (file[at] !== 0xff) continue;
    const marker = file[at + 1];
    if (marker === END) break;
    // Stuffing, fill bytes and restart markers have no length.
    if (marker <= 1 || marker === 0xff || (marker >= 0xd0 && marker < END)) continue;
    if (marker === SCAN) scans++;
    else if (FRAMES.has(marker)) frame ||= at;
    at += 1 + file.readUInt16BE(at + 2);
  }
  if (!frame) throw new Error("The JPEG has no frame");
  const height = file.readUInt16BE(frame + 5), width = file.readUInt16BE(frame + 7);
  // A progressive image also keeps two bytes of coefficient for each sample.
  const bytesPerPixel = 1 + file.readUInt8(frame + 9) * (file[frame + 1] === PROGRESSIVE ? 3 : 1);
  return { width, height, scans, memoryBytes: width * height * bytesPerPixel, decode: () => file.subarray(0, at + 4) };
}
