import assert from "node:assert/strict";
import { tokenize, unquote } from "../../../analysis/common/header_syntax.ts";

for (
  const [value, expected] of [
    ["a;b (c; (d)) e", "word:a|semicolon:;|word:b|comment:c; (d)|word:e"],
    ['r="a; (b" c', 'word:r="a; (b"|word:c'],
    ["a(b\\)c)d", "word:a|comment:b\\)c|word:d"],
    ["a (open; b", "word:a|comment:open; b"],
    ['a "open; b', 'word:a|word:"open; b'],
  ]
) {
  Deno.test(`tokenize() splits ${value}`, () => {
    assert.equal(tokenize(value).map(({ kind, text }) => `${kind}:${text}`).join("|"), expected);
  });
}

Deno.test("unquote() keeps an escaped quote", () => assert.equal(unquote('"a\\"b"@c'), 'a"b@c'));
