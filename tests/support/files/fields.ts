import { Buffer } from "node:buffer";

export const join = (...pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
export const u16 = (value) => Buffer.from(Uint16Array.of(value).buffer);
export const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
export const wide = (text) => Buffer.from(text, "utf16le");
