import assert from "node:assert/strict";
import { HeaderBlock } from "../../../analysis/message/header_block.ts";

export function blockOf(lines: readonly string[]) {
  return new HeaderBlock(lines.map((line) => {
    const colon = line.indexOf(":");
    return { name: line.slice(0, colon), value: line.slice(colon + 1).trim() };
  }));
}

/** Compares only the members that `expected` names. */
export function assertHas(actual: object, expected: object) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, Reflect.get(actual, key)])), expected);
}
