import type { ZXingReaderModule, ZXingReaderOptions } from "zxing-wasm/reader";
import { type Gauges, withMeter } from "./meter.ts";
import type { Pixels } from "./picture.ts";

export const MAX_CODES_PER_IMAGE = 8;
const PROBE_BYTES = 64 * 1024;
/** WebAssembly memory never shrinks, so an instance that grew past this is not kept. */
const MAX_KEPT_BYTES = 48 * 1024 * 1024;

/** The library's types leave these to a package that it does not bring. */
type Zxing = ZXingReaderModule & { HEAPU8: Uint8Array; _malloc(size: number): number; _free(pointer: number): void };

/** The analysis is synchronous and loading is not: whoever catches this awaits `loadDecoder` and analyses again. */
export class DecoderNotLoaded extends Error {}

export interface Reading {
  /** The text of each QR code. None when the steps ran out. */
  codes: string[];
  isDamaged: boolean;
  steps: number;
}

export class Decoder {
  #zxing: Zxing;
  #options: ZXingReaderOptions;
  #gauges: Gauges;
  /** The state to go back to after a run that was cut short. */
  #fresh: { memory: Uint8Array; stackPointer: number };
  #isMidRun = false;

  constructor(zxing: Zxing, { options, gauges }: { options: ZXingReaderOptions; gauges: Gauges }) {
    this.#zxing = zxing;
    this.#options = options;
    this.#gauges = gauges;
    // Too large for any gap in the heap, so all that is in use comes before its end.
    const probe = zxing._malloc(PROBE_BYTES);
    zxing._free(probe);
    this.#fresh = { memory: zxing.HEAPU8.slice(0, probe + 2 * PROBE_BYTES), stackPointer: gauges.stackPointer.value };
  }

  get isWorthKeeping(): boolean {
    return this.#zxing.HEAPU8.length <= MAX_KEPT_BYTES;
  }

  /** Searches pixels or an image file, in at most `maxSteps` (1 to 2³¹ - 1). */
  read(image: Pixels | Uint8Array, maxSteps: number): Reading {
    const { stepsLeft, stackPointer } = this.#gauges;
    if (this.#isMidRun) {
      this.#zxing.HEAPU8.set(this.#fresh.memory);
      stackPointer.value = this.#fresh.stackPointer;
    }
    this.#isMidRun = true;
    stepsLeft.value = maxSteps;
    try {
      const found = this.#run(image);
      this.#isMidRun = false;
      const isDamaged = found.some(({ error }) => error);
      return { codes: found.map(({ text }) => text), isDamaged, steps: maxSteps - stepsLeft.value };
    } catch (error) {
      if (stepsLeft.value !== 0) throw error;
      return { codes: [], isDamaged: false, steps: maxSteps };
    }
  }

  #run(image: Pixels | Uint8Array) {
    const zxing = this.#zxing;
    const bytes = "gray" in image ? image.gray : image;
    const pointer = zxing._malloc(bytes.length);
    if (!pointer) throw new Error("The QR decoder is out of memory");
    zxing.HEAPU8.set(bytes, pointer);
    const results = "gray" in image
      ? zxing.readBarcodesFromPixmap(pointer, image.width, image.height, this.#options)
      : zxing.readBarcodesFromImage(pointer, bytes.length, this.#options);
    const found = Array.from({ length: results.size() }, (_, index) => results.get(index)!);
    results.delete();
    zxing._free(pointer);
    return found;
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

/** Call between analyses. Forgets a decoder that is large or missing, so that the next image loads a new one. */
export function trimDecoder(): void {
  if (!current?.isWorthKeeping) current = undefined;
}

async function instantiate(wasm: Uint8Array<ArrayBuffer>): Promise<Decoder> {
  const [library, compiled] = await Promise.all([import("zxing-wasm/reader"), WebAssembly.compile(withMeter(wasm))]);
  let gauges!: Gauges;
  // With this hook, the library has no path left that downloads its WebAssembly.
  function instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
    const instance = new WebAssembly.Instance(compiled, imports);
    gauges = instance.exports as unknown as Gauges;
    receive(instance);
    return {};
  }
  const zxing = await library.prepareZXingModule({ overrides: { instantiateWasm }, fireImmediately: true });
  library.purgeZXingModule();
  const options: ZXingReaderOptions = {
    ...library.defaultReaderOptions,
    formats: "QRCodeModel2",
    // A QR code is found at any angle without it.
    tryRotate: false,
    maxNumberOfSymbols: MAX_CODES_PER_IMAGE,
    binarizer: library.BINARIZERS.indexOf("LocalAverage"),
    eanAddOnSymbol: library.EAN_ADD_ON_SYMBOLS.indexOf("Ignore"),
    textMode: library.TEXT_MODES.indexOf("Plain"),
    characterSet: library.CHARACTER_SETS.indexOf("Unknown"),
  };
  return new Decoder(zxing as Zxing, { options, gauges });
}
