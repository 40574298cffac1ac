import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { analyse } from "../../../support/analyse.ts";
import { compoundFile } from "../../../support/files/compound.ts";
import { join, u16, u32, wide } from "../../../support/files/fields.ts";
import { docx } from "../../../support/files/office.ts";

const HEADER = 'Attribute VB_Name = "Main"\r\nAttribute VB_Exposed = True\r\n';

const container = (tokens) => join([1], u16(0xb000 + tokens.length - 1), tokens);
const record = (id, content) => join(u16(id), u32(content.length), content);

/** With literals only. */
function compressed(content) {
  const bytes = Buffer.from(content), groups = [];
  for (let at = 0; at < bytes.length; at += 8) groups.push([0], bytes.subarray(at, at + 8));
  return container(join(...groups));
}

/** A compiled module whose lines have these sizes. */
function compiledLines(...sizes) {
  const lines = sizes.map((size) => join(u32(0), u16(size), u16(0), u32(0)));
  return join(Buffer.alloc(40), [0xfe, 0xca, 1, 0], u16(sizes.length), ...lines);
}

function project({ source = HEADER, packed = compressed(source), compiled = Buffer.alloc(0), streams = {} }) {
  const dir = join(
    record(0x09, u32(1)),
    u16(0),
    record(0x1a, "Main"),
    record(0x32, wide("Main")),
    record(0x31, u32(compiled.length)),
    record(0x10, ""),
  );
  return compoundFile({ "VBA/dir": compressed(dir), "VBA/Main": join(compiled, packed), ...streams });
}

const OPTION = `${HEADER}Option Explicit\r\n`;
/** "Option a", then two more "a" copied from one byte back. */
const COPYING = container(join([0], "Option a", [1], u16(0)));

for (
  const [name, isMacro, description] of [
    ["attributes alone", false, {}],
    ["an Option line", false, { source: OPTION, compiled: compiledLines(2, 0) }],
    ["an empty compiled module", false, { compiled: compiledLines() }],
    ["a source with a copy", false, { packed: COPYING }],
    ["a procedure", true, { source: `${HEADER}Sub A()\r\nEnd Sub\r\n` }],
    ["a statement after an option", true, { source: `${HEADER}Option Explicit: Sub A(): End Sub\r\n` }],
    ["compiled lines without a source", true, { compiled: compiledLines(6, 2) }],
    ["a compiled line longer than an option", true, { source: OPTION, compiled: compiledLines(40) }],
    ["an unknown compiled form", true, { compiled: Buffer.alloc(40) }],
    ["a damaged source", true, { packed: Buffer.from("none") }],
    ["a module that the directory leaves out", true, { streams: { "VBA/Other": "x" } }],
  ]
) {
  Deno.test(`a VBA project with ${name} ${isMacro ? "is" : "is not"} a macro`, () => {
    const content = project(description);
    const zipped = docx({ parts: { "word/vbaProject.bin": content } });
    for (const file of [{ name: "a.xls", content }, { name: "a.docm", content: zipped }]) {
      const { attachments: [{ findings }], verdict } = analyse({ files: [file] });
      assert.deepEqual(findings.map(({ kind }) => kind), isMacro ? ["macro"] : []);
      assert.equal(verdict.level, isMacro ? "moderate" : "low");
    }
  });
}
