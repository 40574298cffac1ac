import { asBuffer } from "../../../bytes/mod.ts";
import type { Inspector } from "../../inspection.ts";
import { openBmp } from "./bmp.ts";
import { scanPicture } from "./codes.ts";
import { openGif } from "./gif.ts";
import { openJpeg } from "./jpeg.ts";
import { openPng } from "./png.ts";

export { mayHoldCode, scanPicture } from "./codes.ts";
export { DecoderNotLoaded, loadDecoder, trimDecoder } from "./decoder.ts";
export { IMAGES, PIXELS } from "./limits.ts";
export type { Picture, Pixels, Size } from "./picture.ts";

/** By the first two bytes. */
const OPENERS = new Map([[0x8950, openPng], [0xffd8, openJpeg], [0x4749, openGif], [0x424d, openBmp]]);

export const inspectImage: Inspector = (bytes, inspection) => {
  const file = asBuffer(bytes);
  const open = OPENERS.get(file.readUInt16BE(0));
  if (open) scanPicture(open(file), inspection);
  else {inspection.skipped({
      en: "not searched for QR codes: unsupported format",
      fr: "codes QR non recherchés : format non pris en charge",
    });}
};
