/** Raw bytes as text, as fields and as a compound file. */
export { asBuffer, byteString, decoderOf, decodeText, headerDecoder, stringBytes, utf16Mark } from "./charsets.ts";
export { readCompoundFile, type Storage } from "./compound_file.ts";
export { beforeZero, Cursor } from "./cursor.ts";
export { SEXTETS } from "./utf7.ts";
