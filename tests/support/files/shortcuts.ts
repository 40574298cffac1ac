import { Buffer } from "node:buffer";
import { join, u16, u32, wide } from "./fields.ts";

export function lnk(target, parameters) {
  const header = Buffer.alloc(76);
  header.write("4c0000000114020000000000c000000000000046a8", "hex");
  return join(header, u16(target.length), wide(target), u16(parameters.length), wide(parameters), u32(0));
}
