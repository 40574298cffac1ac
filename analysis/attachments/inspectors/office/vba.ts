/** Tells the empty VBA project that editors leave behind from one that can run (MS-OVBA). */
import { Buffer } from "node:buffer";
import type { Budget } from "../../../common/mod.ts";
import { asBuffer, Cursor, type Storage } from "../../../bytes/mod.ts";
import { UNPACKED_BYTES } from "../../limits.ts";

/** Records of the `dir` stream, §2.3.4.2. */
const DIR = { version: 0x09, end: 0x10, streamName: 0x1a, offset: 0x31, wideStreamName: 0x32 };
const CHUNK_BYTES = 4096;
/** A directory or a source that is longer is taken for code. */
const MAX_CHUNKS = 64;
const PROJECT_STREAM = /^(?:dir|_vba_project|__srp_[\da-f]+)$/;
const ATTRIBUTE = /^\s*(?:Attribute [^\s=:]+ = (?:"[^"]*"|[\w-]+)\s*)?$/i;
const OPTION = /^\s*Option(?: \w+){1,2}\s*$/i;
const LINE_TABLE_MARK = Buffer.from([0xfe, 0xca]);
const LINE_ENTRY_BYTES = 12;
/** An Option line compiles to one instruction, with no operand. */
const MAX_OPTION_BYTES = 4;

export function isVbaProject({ name, streams }: Storage): boolean {
  return name.toUpperCase() === "VBA" && streams.keys().some((stream) => /^(?:dir|_vba_project)$/i.test(stream));
}

/** True unless every module is shown to be empty. A project that cannot be read may hold anything. */
export function mayHoldCode(project: Storage, budget: Budget): boolean {
  const streams = new Map([...project.streams].map(([name, read]) => [name.toLowerCase(), read]));
  if (streams.size < project.streams.size || project.storages.size > 0) return true;
  try {
    const modules = listModules(decompress(streams.get("dir")!(), budget));
    if (streams.keys().some((name) => !modules.has(name) && !PROJECT_STREAM.test(name))) return true;
    return modules.entries().some(([name, offset]) => {
      const module = asBuffer(streams.get(name)!());
      const source = decompress(module.subarray(offset), budget).toString("latin1");
      const lines = source.split(/[\r\n]+/).filter((line) => !ATTRIBUTE.test(line));
      return !lines.every((line) => OPTION.test(line)) || hasCompiledCode(module.subarray(0, offset), lines.length);
    });
  } catch {
    return true;
  }
}

/** Where the source starts in each module's stream, by the stream's name in lower case. */
function listModules(dir: Buffer): Map<string, number> {
  const modules = new Map<string, number>();
  const records = new Cursor(dir);
  for (let id, name = ""; (id = records.uint(2)) !== DIR.end;) {
    // The version is the one record that is longer than it says.
    const record = records.upTo(records.uint(4) + (id === DIR.version ? 2 : 0));
    if (id === DIR.streamName) name = record.toString("latin1").toLowerCase();
    else if (id === DIR.wideStreamName) name = record.toString("utf16le").toLowerCase();
    else if (id === DIR.offset) {
      if (modules.has(name)) throw new Error("Two modules of the VBA project share a stream");
      modules.set(name, record.readUInt32LE(0));
    }
  }
  return modules;
}

/** Office runs the compiled form that precedes the source, whatever the source says. Its table sizes each line. */
function hasCompiledCode(compiled: Buffer, optionLines: number): boolean {
  if (compiled.length === 0) return false;
  const at = compiled.indexOf(LINE_TABLE_MARK);
  if (at < 0 || at !== compiled.lastIndexOf(LINE_TABLE_MARK)) return true;
  const sizes = Array.from(
    { length: compiled.readUInt16LE(at + 4) },
    (_, line) => compiled.readUInt16LE(at + 10 + line * LINE_ENTRY_BYTES),
  ).filter((size) => size > 0);
  return sizes.length > optionLines || sizes.some((size) => size > MAX_OPTION_BYTES);
}

/** §2.4.1. Throws on damage, and past the limits. */
function decompress(packed: Uint8Array, budget: Budget): Buffer {
  if (packed[0] !== 1) throw new Error("Not a compressed VBA container");
  const chunks = [];
  for (const cursor = new Cursor(packed, 1); cursor.left > 0;) {
    if (chunks.length === MAX_CHUNKS || !budget.take(UNPACKED_BYTES, CHUNK_BYTES)) {
      throw new RangeError("The VBA container is too long");
    }
    const header = cursor.uint(2), data = cursor.upTo((header & 0xfff) + 1);
    chunks.push(header & 0x8000 ? decompressChunk(data) : data);
  }
  return Buffer.concat(chunks);
}

function decompressChunk(data: Buffer): Buffer {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  let length = 0;
  for (let at = 0; at < data.length;) {
    const flags = data[at++];
    for (let bit = 0; bit < 8 && at < data.length; bit++) {
      if (flags >> bit & 1) {
        // The further into the chunk, the more bits of a copy go to its distance.
        const token = data.readUInt16LE(at), countBits = 16 - Math.max(32 - Math.clz32(length - 1), 4);
        const distance = (token >> countBits) + 1, end = length + (token & (1 << countBits) - 1) + 3;
        if (distance > length) throw new Error("A VBA chunk copies from before its start");
        for (at += 2; length < end; length++) chunk[length] = chunk[length - distance];
      } else chunk[length++] = data[at++];
      if (length > CHUNK_BYTES) throw new Error("A VBA chunk is too long");
    }
  }
  return chunk.subarray(0, length);
}
