/**
 * The QR decoder's time depends on what a picture shows: it grows with the square of the corner marks. So its
 * WebAssembly is rewritten to count the turns of its loops, and to trap when it has used up those it was given.
 * Unlike a clock, that gives the same answer on every machine. The format is in chapter 5 of the WebAssembly standard.
 */
import { Buffer } from "node:buffer";

/** What the rewritten module also exports. */
export interface Gauges {
  /** Goes down by one at each turn of a loop. Zero after the trap. */
  stepsLeft: WebAssembly.Global;
  /** A trap leaves it where the innermost function had it. */
  stackPointer: WebAssembly.Global;
}

const HEADER_BYTES = 8;
const [GLOBALS, EXPORTS, CODE] = [6, 7, 10];
const [UNREACHABLE, LOOP, IF, END, BR_TABLE, NO_RESULT, I32_EQZ, I32_SUB] = [0, 3, 4, 0x0b, 0x0e, 0x40, 0x45, 0x6b];
const [GLOBAL_GET, GLOBAL_SET, I32_CONST, F32_CONST, F64_CONST, PREFIX] = [0x23, 0x24, 0x41, 0x43, 0x44, 0xfc];
const [I32, MUTABLE, GLOBAL_KIND] = [0x7f, 1, 3];
/** Emscripten defines it first, and imports no global. */
const STACK_POINTER = 0;

/** First opcode, last opcode, and how many integers follow. */
const OPCODE_RANGES = [
  [0x00, 0x01, 0],
  [0x02, 0x04, 1],
  [0x05, 0x05, 0],
  [0x0b, 0x0b, 0],
  [0x0c, 0x0d, 1],
  [0x0f, 0x0f, 0],
  [0x10, 0x10, 1],
  [0x11, 0x11, 2],
  [0x1a, 0x1b, 0],
  [0x20, 0x26, 1],
  [0x28, 0x3e, 2],
  [0x3f, 0x42, 1],
  [0x45, 0xc4, 0],
];
const OPERANDS = new Int8Array(256).fill(-1);
for (const [first, last, count] of OPCODE_RANGES) OPERANDS.fill(count, first, last + 1);
/** After the prefix: eight conversions, then the bulk memory instructions. */
const PREFIXED_OPERANDS = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1];

class Reader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  integer(): number {
    for (let value = 0, shift = 0;; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= (byte & 127) << shift;
      if (!(byte & 128)) return value;
    }
  }

  /** Bytes that follow their length. */
  block(): Uint8Array {
    const length = this.integer();
    return this.bytes.subarray(this.at, this.at += length);
  }
}

function integer(value: number): number[] {
  return value < 128 ? [value] : [value & 127 | 128, ...integer(value >>> 7)];
}

function block(parts: Uint8Array[]): Uint8Array[] {
  return [Uint8Array.from(integer(parts.reduce((sum, { length }) => sum + length, 0))), ...parts];
}

function withItems(list: Uint8Array, items: number[][]): Uint8Array[] {
  const reader = new Reader(list);
  const count = reader.integer() + items.length;
  return [Uint8Array.from(integer(count)), list.subarray(reader.at), Uint8Array.from(items.flat())];
}

function exportOf(name: keyof Gauges, global: number): number[] {
  return [name.length, ...Buffer.from(name), GLOBAL_KIND, ...integer(global)];
}

/** Throws on an instruction that it does not know. Until `stepsLeft` is set, the module has 2³² steps. */
export function withMeter(wasm: Uint8Array): Uint8Array<ArrayBuffer> {
  const reader = new Reader(wasm);
  const sections = [[wasm.subarray(0, reader.at = HEADER_BYTES)]];
  let counter = 0;
  while (reader.at < wasm.length) {
    const id = wasm[reader.at++], content = reader.block();
    let parts = [content];
    if (id === GLOBALS) {
      counter = new Reader(content).integer();
      parts = withItems(content, [[I32, MUTABLE, I32_CONST, 0, END]]);
    } else if (id === EXPORTS) {
      parts = withItems(content, [exportOf("stepsLeft", counter), exportOf("stackPointer", STACK_POINTER)]);
    } else if (id === CODE) parts = meterFunctions(content, counter);
    sections.push([Uint8Array.of(id)], block(parts));
  }
  return Buffer.concat(sections.flat());
}

function meterFunctions(code: Uint8Array, counter: number): Uint8Array[] {
  const get = [GLOBAL_GET, ...integer(counter)];
  const countDown = [...get, I32_CONST, 1, I32_SUB, GLOBAL_SET, ...integer(counter)];
  const step = Uint8Array.of(...countDown, ...get, I32_EQZ, IF, NO_RESULT, UNREACHABLE, END);
  const reader = new Reader(code);
  reader.integer();
  const parts = [code.subarray(0, reader.at)];
  while (reader.at < code.length) parts.push(...block(afterEachLoop(reader.block(), step)));
  return parts;
}

function afterEachLoop(body: Uint8Array, step: Uint8Array): Uint8Array[] {
  const reader = new Reader(body);
  const parts: Uint8Array[] = [];
  let start = 0;
  // The local variables: counts and types.
  for (let left = 2 * reader.integer(); left > 0; left--) reader.integer();
  while (reader.at < body.length) {
    const opcode = body[reader.at++];
    skipOperands(reader, opcode);
    if (opcode === LOOP) parts.push(body.subarray(start, start = reader.at), step);
  }
  return [...parts, body.subarray(start)];
}

function skipOperands(reader: Reader, opcode: number): void {
  if (opcode === F32_CONST || opcode === F64_CONST) return void (reader.at += opcode === F32_CONST ? 4 : 8);
  let count = OPERANDS[opcode];
  if (opcode === BR_TABLE) count = reader.integer() + 1;
  else if (opcode === PREFIX) count = PREFIXED_OPERANDS[reader.integer()] ?? -1;
  if (count < 0) throw new Error(`Cannot meter the QR decoder: opcode ${opcode} is unknown`);
  while (count--) reader.integer();
}
