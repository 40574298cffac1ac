import { Tokenizer } from "htmlparser2";
import { wordSet } from "../../policy/mod.ts";
import { TextPieces } from "./text.ts";

/** The only ones that are read, so that no number of others can crowd them out. */
const ATTRIBUTES = wordSet(
  "Type Target TargetMode PartName ContentType instr ddeService ddeTopic ProgID progId t href dde-application dde-topic formula",
);

/** Names come without their prefix, which is the writer's choice. */
export interface XmlHandler {
  open(name: string, attributes: Map<string, string>): void;
  close?(name: string): void;
  text?(text: string): void;
}

/** Keeps no stack, so depth costs nothing. */
export function scanXml(xml: string, handler: XmlHandler): void {
  const attributes = new Map<string, string>();
  const value = new TextPieces();
  let [tag, attribute] = ["", ""];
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
    onattribname(start, end) {
      const name = xml.startsWith("xmlns", start) ? "" : localName(start, end);
      attribute = ATTRIBUTES.has(name) ? name : "";
    },
    onattribdata: (start, end) => attribute && value.add(xml.slice(start, end)),
    onattribentity: (codePoint) => attribute && value.add(String.fromCodePoint(codePoint)),
    onattribend: () => attribute && attributes.set(attribute, value.take()),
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
