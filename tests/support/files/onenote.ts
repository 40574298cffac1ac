import { Buffer } from "node:buffer";
import { join, u32, wide } from "./fields.ts";

const hex = (digits) => Buffer.from(digits, "hex");

export function oneNote({ name, content, text = "" }) {
  const header = join(hex("e4525c7b8cd8a74daeb15378d02996d3"), Buffer.alloc(48));
  const file = join(hex("e716e3bd65261145a4c48d4d0b7a9eac"), u32(content.length), Buffer.alloc(16), content);
  const reference = join(
    u32(0x94 | 28 << 10 | 1 << 23),
    u32(header.length),
    u32(file.length),
    hex("04030201060508070900000000000001"),
  );
  const strings = ["<ifndf>{01020304-0506-0708-0900-000000000001}", name.slice(name.lastIndexOf(".")), name, text];
  return join(header, file, reference, ...strings.map((string) => join(u32(string.length), wide(string))));
}
