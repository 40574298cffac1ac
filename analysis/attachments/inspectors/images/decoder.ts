import type { ZXingReaderModule, ZXingReaderOptions } from "zxing-wasm/reader";
import type { Pixels } from "./picture.ts";

const MAX_CODES_PER_IMAGE = 8;
/** WebAssembly memory never shrinks, so an instance that grew past this is not kept. */
const MAX_KEPT_BYTES = 48 * 1024 * 1024;

/** The library's types leave these to a package that it does not bring. */
type Zxing = ZXingReaderModule & { HEAPU8: Uint8Array; _malloc(size: number): number; _free(pointer: number): void };

/** The analysis is synchronous and loading is not: whoever catches this awaits `loadDecoder` and analyses again. */
export class DecoderNotLoaded extends Error {}

export class Decoder {
  #zxing: Zxing;
  #options: ZXingReaderOptions;
  #wasInterrupted = false;

  constructor(zxing: Zxing, options: ZXingReaderOptions) {
    this.#zxing = zxing;
    this.#options = options;
  }

  get isWorthKeeping(): boolean {
    return !this.#wasInterrupted && this.#zxing.HEAPU8.length <= MAX_KEPT_BYTES;
  }

  /** The text of each QR code in pixels or in an image file. Throws when the file is damaged. */
  read(image: Pixels | Uint8Array): string[] {
    const results = this.#run(image);
    try {
      const found = Array.from({ length: results.size() }, (_, index) => results.get(index)!);
      if (found.some(({ error }) => error)) throw new Error("The image cannot be decoded");
      return found.map(({ text }) => text);
    } finally {
      results.delete();
    }
  }

  #run(image: Pixels | Uint8Array) {
    const zxing = this.#zxing;
    const bytes = "gray" in image ? image.gray : image;
    const pointer = zxing._malloc(bytes.length);
    if (!pointer) throw new Error("The QR decoder is out of memory");
    try {
      zxing.HEAPU8.set(bytes, pointer);
      return "gray" in image
        ? zxing.readBarcodesFromPixmap(pointer, image.width, image.height, this.#options)
        : zxing.readBarcodesFromImage(pointer, bytes.length, this.#options);
    } catch (error) {
      this.#wasInterrupted = true;
      throw error;
    } finally {
      zxing._free(pointer);
    }
  }
}

/** Null after a failed load. */
let current: Decoder | null | undefined;

export function requireDecoder(): Decoder | null {
  if (current === undefined) throw new DecoderNotLoaded();
  return current;
}

/** Takes the bytes of zxing_reader.wasm. Never rejects: without a decoder, images are reported as skipped. */
export async function loadDecoder(wasm: Uint8Array<ArrayBuffer> | null): Promise<void> {
  current = wasm && await instantiate(wasm).catch(() => null);
}

/** Call between analyses. Forgets a decoder that is large, broken or missing, so that the next image loads a new one. */
export function trimDecoder(): void {
  if (!current?.isWorthKeeping) current = undefined;
}

async function instantiate(wasm: Uint8Array<ArrayBuffer>): Promise<Decoder> {
  const [library, compiled] = await Promise.all([import("zxing-wasm/reader"), WebAssembly.compile(wasm)]);
  // With this hook, the library has no path left that downloads its WebAssembly.
  function instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
    receive(new WebAssembly.Instance(compiled, imports));
    return {};
  }
  const zxing = await library.prepareZXingModule({ overrides: { instantiateWasm }, fireImmediately: true });
  library.purgeZXingModule();
  return new Decoder(zxing as Zxing, {
    ...library.defaultReaderOptions,
    formats: "QRCodeModel2",
    // A QR code is found at any angle without it.
    tryRotate: false,
    maxNumberOfSymbols: MAX_CODES_PER_IMAGE,
    binarizer: library.BINARIZERS.indexOf("LocalAverage"),
    eanAddOnSymbol: library.EAN_ADD_ON_SYMBOLS.indexOf("Ignore"),
    textMode: library.TEXT_MODES.indexOf("Plain"),
    characterSet: library.CHARACTER_SETS.indexOf("Unknown"),
  });
}
