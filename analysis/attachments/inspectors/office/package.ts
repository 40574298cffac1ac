import { Tokenizer } from "htmlparser2";
import { decodeText } from "../../../message/charsets.ts";
import type { Inspection, Member } from "../../inspection.ts";
import { readZip } from "../archives/mod.ts";
import { reportPictures } from "./marks.ts";

export type Part = Member & { name: string };

const MAX_ATTRIBUTES = 64;

/** Names come without their prefix, which is the writer's choice. */
export interface XmlHandler {
  open(name: string, attributes: Map<string, string>): void;
  close?(name: string): void;
  text?(text: string): void;
}

/** The parts of a zipped document. One bad part must not hide the others. */
export class Package {
  readonly parts: Part[];

  constructor(bytes: Uint8Array, private inspection: Inspection) {
    this.parts = [...readZip(bytes, inspection.budget)].filter(({ name }) => !name.endsWith("/"));
  }

  read(part: Part): Uint8Array | null {
    let bytes;
    try {
      bytes = part.read?.();
    } catch {
      bytes = null;
    }
    if (!bytes) this.inspection.skipped({ en: "a part that cannot be read", fr: "une partie illisible" });
    return bytes ?? null;
  }

  readXml(part: Part, handler: XmlHandler): void {
    const bytes = this.read(part);
    if (bytes) scanXml(decodeText(bytes, "utf-8"), handler);
  }

  reportPictures(): void {
    const pictures = this.parts.filter(({ name }) => /\.(?:png|jpe?g|gif)$/i.test(name) && !/thumbnail/i.test(name));
    reportPictures(pictures.map((part) => () => this.read(part)), this.inspection);
  }
}

/** Keeps no stack, so depth costs nothing. */
function scanXml(xml: string, handler: XmlHandler): void {
  const attributes = new Map<string, string>();
  let [tag, attribute, value] = ["", "", ""];
  const ignore = () => {};
  function localName(start: number, end: number): string {
    const name = xml.slice(start, end);
    return name.slice(name.indexOf(":") + 1);
  }
  const tokenizer = new Tokenizer({ xmlMode: true }, {
    onopentagname(start, end) {
      tag = localName(start, end);
      if (attributes.size) attributes.clear();
    },
    onattribname: (start, end) => attribute = xml.startsWith("xmlns", start) ? "" : localName(start, end),
    onattribdata: (start, end) => value += xml.slice(start, end),
    onattribentity: (codePoint) => value += String.fromCodePoint(codePoint),
    onattribend() {
      if (attribute && attributes.size < MAX_ATTRIBUTES) attributes.set(attribute, value);
      value = "";
    },
    onopentagend: () => handler.open(tag, attributes),
    onselfclosingtag() {
      handler.open(tag, attributes);
      handler.close?.(tag);
    },
    onclosetag: (start, end) => handler.close?.(localName(start, end)),
    ontext: (start, end) => handler.text?.(xml.slice(start, end)),
    ontextentity: (codePoint) => handler.text?.(String.fromCodePoint(codePoint)),
    oncdata: (start, end, offset) => handler.text?.(xml.slice(start, end - offset)),
    oncomment: ignore,
    ondeclaration: ignore,
    onprocessinginstruction: ignore,
    onend: ignore,
  });
  tokenizer.write(xml);
  tokenizer.end();
}
