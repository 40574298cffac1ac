import { Buffer } from "node:buffer";
import { zipSync } from "fflate";
import { compoundFile } from "./compound.ts";
import { join, u16, u32, wide } from "./fields.ts";

export function zippedParts(parts) {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, content]) => [name, Buffer.from(content)])));
}

/** `relationships` are rows of type, target and mode. */
export function docx({ body = "", relationships = [], parts = {} } = {}) {
  const rows = relationships.map(([type, target, mode = "External"]) =>
    `<Relationship Type="http://schemas.example/${type}" Target="${target}" TargetMode="${mode}"/>`
  );
  return zippedParts({
    "[Content_Types].xml": "<Types/>",
    "word/document.xml": `<w:document><w:p>${body}</w:p></w:document>`,
    "word/_rels/document.xml.rels": `<Relationships>${rows.join("")}</Relationships>`,
    ...parts,
  });
}

export function odt(parts) {
  return zippedParts({ mimetype: "application/vnd.oasis.opendocument.text", ...parts });
}

export function doc(text, { template = "", flags = 0, streams = {} } = {}) {
  const header = Buffer.alloc(1024);
  const pieces = join([2], u32(16), u32(0), u32(text.length), u16(0), u32(header.length), u16(0));
  const associations = join(u16(0xffff), u16(2), u16(0), u16(0), u16(template.length), wide(template));
  header.set(u16(0xc1), 2);
  header.set(u16(flags), 10);
  header.set(join(u32(pieces.length), u32(associations.length), u32(0), u32(pieces.length)), 0x19a);
  return compoundFile({ WordDocument: join(header, wide(text)), "0Table": join(pieces, associations), ...streams });
}

/** `records` are rows of type and content. */
export function xls(records) {
  return compoundFile({
    Workbook: join(...records.map(([type, content]) => join(u16(type), u16(content.length), content))),
  });
}

const counted = (text) => join(u32(text.length), text);

export function packagedFile(name, content) {
  return join(u16(2), "label\0source\0", u16(0), u16(3), counted(`C:\\Temp\\${name}\0`), counted(content));
}

export function rtfObjectData(className, native) {
  return join(u32(0x501), u32(2), counted(`${className}\0`), u32(0), u32(0), counted(native)).toString("hex");
}
