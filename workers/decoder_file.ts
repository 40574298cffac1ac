import { readFile } from "node:fs/promises";

/** The QR decoder's WebAssembly, from beside a bundle or else from its package. Null when neither can be read. */
export function readDecoderFile(): Promise<Uint8Array<ArrayBuffer> | null> {
  return readFile(new URL("./zxing_reader.wasm", import.meta.url))
    .catch(() => readFile(new URL(import.meta.resolve("zxing-wasm/reader/zxing_reader.wasm"))))
    .then((file) => new Uint8Array(file), () => null);
}
