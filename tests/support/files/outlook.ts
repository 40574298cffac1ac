import { Buffer } from "node:buffer";
import { compoundFile } from "./compound.ts";

const uint32 = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const hex = (value, digits) => value.toString(16).toUpperCase().padStart(digits, "0");

/**
 * A .msg file. An item maps property ids to a string, a number, a date, bytes, `{ ansi: bytes }` or `{ message: item }`,
 * and may have `recipients` and `attachments`.
 */
export function msgFile(message) {
  return compoundFile(Object.fromEntries(itemStreams(message, { path: "", headerBytes: 32 })));
}

function itemStreams({ recipients = [], attachments = [], ...properties }, { path, headerBytes }) {
  const streams = [], fixed = [Buffer.alloc(headerBytes)];
  for (const [key, value] of Object.entries(properties)) {
    const id = Number(key), name = `${path}__substg1.0_${hex(id, 4)}`;
    if (typeof value === "string") streams.push([`${name}001F`, Buffer.from(value, "utf16le")]);
    else if (typeof value === "number") fixed.push(uint32(id << 16 | 3, 0, value, 0));
    else if (value instanceof Date) {
      const ticks = BigInt(value - Date.UTC(1601, 0)) * 10_000n;
      fixed.push(uint32(id << 16 | 0x40, 0), Buffer.from(BigUint64Array.of(ticks).buffer));
    } else if (value.ansi) streams.push([`${name}001E`, value.ansi]);
    else if (value.message) streams.push(...itemStreams(value.message, { path: `${name}000D/`, headerBytes: 24 }));
    else streams.push([`${name}0102`, value]);
  }
  const children = (kind, items) =>
    items.flatMap((item, i) =>
      itemStreams(item, { path: `${path}__${kind}_version1.0_#${hex(i, 8)}/`, headerBytes: 8 })
    );
  return [
    [`${path}__properties_version1.0`, Buffer.concat(fixed)],
    ...streams,
    ...children("recip", recipients),
    ...children("attach", attachments),
  ];
}

/** Compressed RTF made of literals only. */
export function compressedRtf(rtf) {
  const runs = rtf.match(/[^]{1,8}/g).map((run) => Buffer.from(`\0${run}`, "latin1"));
  return Buffer.concat([uint32(0, rtf.length), Buffer.from("LZFu"), uint32(0), ...runs]);
}

/** A winmail.dat. A file is `{ name, content }`, or `{ name, message }` with the bytes of another winmail.dat. */
export function tnefFile({ files = [], rtf = undefined, html = undefined } = {}) {
  const attribute = (level, id, data) => {
    const checksum = uint32(data.reduce((sum, byte) => sum + byte, 0)).subarray(0, 2);
    return Buffer.concat([Buffer.of(level), uint32(id, data.length), data, checksum]);
  };
  const property = (tag, data) => Buffer.concat([uint32(tag, 1, data.length), data, Buffer.alloc(-data.length & 3)]);
  const list = (...properties) => {
    const present = properties.filter(Boolean);
    return Buffer.concat([uint32(present.length), ...present]);
  };
  const body = list(rtf && property(0x10090102, compressedRtf(rtf)), html && property(0x10130102, Buffer.from(html)));
  return Buffer.concat([
    Buffer.from("789f3e220100", "hex"),
    attribute(1, 0x69003, body),
    ...files.flatMap(({ name, content = "", message }) => [
      attribute(2, 0x69002, Buffer.alloc(14)),
      attribute(2, 0x18010, Buffer.from("SHORT~1.DAT\0")),
      attribute(2, 0x6800f, Buffer.from(content)),
      attribute(
        2,
        0x69005,
        list(
          property(0x3707001f, Buffer.from(`${name}\0`, "utf16le")),
          message && property(0x3701000d, Buffer.concat([Buffer.alloc(16), message])),
        ),
      ),
    ]),
  ]);
}

/** Copies of a file, cut or with a few bytes changed. */
export function* damagedCopies(file, random) {
  const anywhere = () => Math.floor(random() * file.length);
  for (let round = 0; round < 400; round++) {
    const copy = Uint8Array.from(round % 4 ? file : file.subarray(0, anywhere()));
    for (let flips = round % 16; flips > 0; flips--) copy[anywhere()] = random() * 256;
    yield copy;
  }
}
