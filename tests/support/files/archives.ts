/** Tiny archives. Typed, since the benchmark uses them too. */
import { Buffer } from "node:buffer";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";

type Data = string | Uint8Array;

interface File {
  name: Data;
  content?: Data;
  encrypted?: boolean;
}

const join = (...parts: (Data | Data[])[]) => Buffer.concat(parts.flat().map((part) => Buffer.from(part)));
/** Little-endian numbers of one width. */
const uints = (width: number, ...values: number[]) =>
  Buffer.from(values.flatMap((value) => Array.from({ length: width }, (_, i) => Math.floor(value / 256 ** i) % 256)));
const padded = (bytes: Data, unit: number) =>
  Buffer.concat([Buffer.from(bytes)], Math.ceil(Buffer.from(bytes).length / unit) * unit);

/** `packed`, `size` and `crc` describe a member that is too large to hold unpacked. */
export function zip(
  members: (File & { method?: number; packed?: Uint8Array; size?: number; crc?: number; attributes?: number })[],
  { zip64 = false } = {},
) {
  const locals: Buffer[] = [], centrals: Buffer[] = [];
  let offset = 0;
  for (const { name, content = "harmless", method = 8, encrypted = false, attributes = 0, ...given } of members) {
    const data = Buffer.from(content), path = Buffer.from(name);
    const { packed = method === 8 ? deflateRawSync(data) : data, size = data.length, crc = crc32(data) } = given;
    const extra = zip64 ? join(uints(2, 1, 24), uints(8, size, packed.length, offset)) : Buffer.alloc(0);
    const narrow = (value: number) => zip64 ? 0xffffffff : value;
    const shared = join(
      uints(2, 20, Number(encrypted), method, 0, 33),
      uints(4, crc, narrow(packed.length), narrow(size)),
      uints(2, path.length, extra.length),
    );
    locals.push(join("PK\x03\x04", shared, path, extra, packed));
    centrals.push(
      join("PK\x01\x02", uints(2, 20), shared, Buffer.alloc(6), uints(4, attributes, narrow(offset)), path, extra),
    );
    offset += locals.at(-1)!.length;
  }
  const directory = join(centrals), count = members.length;
  const wideEnd = [
    join("PK\x06\x06", uints(8, 44), uints(2, 45, 45), uints(8, 0, count, count, directory.length, offset)),
    join("PK\x06\x07", uints(4, 0, offset + directory.length, 0, 1)),
  ];
  const end = join("PK\x05\x06", uints(2, 0, 0, count, count), uints(4, directory.length, zip64 ? 0xffffffff : offset));
  return join(locals, directory, zip64 ? wideEnd : [], end, uints(2, 0));
}

export function nestedZip(depth: number) {
  let archive = zip([{ name: "note.txt" }]);
  for (let level = 1; level < depth; level++) archive = zip([{ name: `level${level}.zip`, content: archive }]);
  return archive;
}

export function gzip(content: Data, { name = "" } = {}) {
  const packed = gzipSync(content);
  if (!name) return packed;
  packed[3] = 8;
  return join(packed.subarray(0, 10), `${name}\0`, packed.subarray(10));
}

export function tar(members: (File & { name: string; type?: string; prefix?: string })[]) {
  const blocks = members.map(({ name, content = "harmless", type = "0", prefix = "" }) => {
    const header = Buffer.alloc(512);
    header.write(name);
    header.write(Buffer.from(content).length.toString(8).padStart(11, "0"), 124);
    header.write(`        ${type}`, 148);
    header.write("ustar\x0000", 257);
    header.write(prefix, 345);
    header.write(`${header.reduce((sum, byte) => sum + byte).toString(8).padStart(6, "0")}\0`, 148);
    return join(header, padded(content, 512));
  });
  return join(blocks, Buffer.alloc(1024));
}

/** One folder of files. `loop` adds a folder that is the root again. */
export function iso(members: (File & { systemUse?: Data })[], { joliet = true, loop = false } = {}) {
  const record = (
    name: Data,
    { sector, size, flags = 0, systemUse = "" }: { sector: number; size: number; flags?: number; systemUse?: Data },
  ) => {
    const fields = join(uints(8, sector, size), Buffer.alloc(7), uints(1, flags, 0, 0, 1, 0, 0, 1, name.length));
    const bytes = join(padded(join(uints(2, 0), fields, name), 2), systemUse);
    bytes[0] = bytes.length;
    return bytes;
  };
  const contents = members.map(({ content = "harmless" }) => Buffer.from(content));
  const tree = (type: number, spell: (name: string) => Data) => {
    const root = { sector: 17 + type, size: 2048, flags: 2 }, descriptor = Buffer.alloc(2048);
    join([uints(1, type)], "CD001\x01").copy(descriptor);
    if (type === 2) descriptor.write("%/E", 88);
    record("\0", root).copy(descriptor, 156);
    const files = members.map(({ name, systemUse }, index) => {
      const sector = 20 + contents.slice(0, index).reduce((sum, { length }) => sum + Math.ceil(length / 2048), 0);
      return record(spell(`${name};1`), { sector, size: contents[index].length, systemUse });
    });
    return [descriptor, padded(join(record("\0", root), files, loop ? record(spell("again"), root) : ""), 2048)];
  };
  const [primary, primaryRoot] = tree(1, (name) => name.toUpperCase());
  const [second, secondRoot] = tree(2, (name) => Buffer.from(name, "utf16le").swap16());
  const descriptors = [primary, joliet ? second : Buffer.alloc(2048)];
  return join(
    Buffer.alloc(16 * 2048),
    descriptors,
    primaryRoot,
    secondRoot,
    contents.map((data) => padded(data, 2048)),
  );
}

export function rar4(members: (File & { unicode?: boolean; split?: boolean })[], { encryptedList = false } = {}) {
  const block = (type: number, flags: number, fields: Buffer) => {
    const header = join(uints(1, type), uints(2, flags, fields.length + 7), fields);
    return join(uints(2, crc32(header)), header);
  };
  const files = members.map(({ name, content = "harmless", encrypted = false, unicode = false, split = false }) => {
    const data = Buffer.from(content), path = Buffer.from(name);
    const sizes = join(uints(4, data.length, data.length), uints(1, 2), uints(4, crc32(data), 0));
    const fields = join(sizes, uints(1, 20, 0x30), uints(2, path.length), uints(4, 32), path);
    return join(block(0x74, 0x8000 | (split ? 2 : 0) | (encrypted ? 4 : 0) | (unicode ? 0x200 : 0), fields), data);
  });
  return join("Rar!\x1a\x07\0", block(0x73, encryptedList ? 0x80 : 0, Buffer.alloc(6)), files);
}

/** Names and contents stay under 100 bytes, so that every number is one byte. */
export function rar5(members: (File & { split?: boolean })[], { encryptedList = false } = {}) {
  const block = (fields: Buffer) => {
    const header = join(uints(1, fields.length), fields);
    return join(uints(4, crc32(header)), header);
  };
  const files = members.map(({ name, content = "harmless", encrypted = false, split = false }) => {
    const data = Buffer.from(content), path = Buffer.from(name), extra = uints(1, 2, encrypted ? 1 : 99, 0);
    const fields = uints(1, 2, split ? 0x13 : 3, extra.length, data.length, 0, data.length, 32, 0, 0, path.length);
    return join(block(join(fields, path, extra)), data);
  });
  return join("Rar!\x1a\x07\x01\0", block(uints(1, encryptedList ? 4 : 1, 0, 0)), files, block(uints(1, 5, 0, 0)));
}

const sevenZipNumber = (value: number) => join([uints(1, 0xff), uints(8, value)]);

/** The list of a 7z archive of empty files. */
export function sevenZipList(names: string[]) {
  const property = (id: number, value: Buffer) => join(uints(1, id), sevenZipNumber(value.length), value);
  const all = Buffer.alloc(Math.ceil(names.length / 8), 0xff);
  const spelt = join("\0", Buffer.from(`${names.join("\0")}\0`, "utf16le"));
  return join(
    "\x01\x05",
    sevenZipNumber(names.length),
    property(14, all),
    property(15, all),
    property(17, spelt),
    "\0\0",
  );
}

/** With a `coder` (flags, id and properties), `list` is packed and unpacks to `size` bytes. */
export function sevenZip(list: Uint8Array, { coder = [] as number[], size = list.length } = {}) {
  const packed = coder.length > 0 ? list : Buffer.alloc(0);
  const header = coder.length === 0 ? list : join(
    [uints(1, 23, 6, 0, 1, 9), sevenZipNumber(list.length), uints(1, 0, 7, 11, 1, 0, 1, ...coder, 12)],
    [sevenZipNumber(size), uints(1, 0, 0)],
  );
  const start = join(uints(8, packed.length, header.length), uints(4, crc32(header)));
  return join(Buffer.from("377abcaf271c0004", "hex"), uints(4, crc32(start)), start, packed, header);
}
