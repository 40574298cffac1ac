import { Buffer } from "node:buffer";
import { byteString } from "../../../message/charsets.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { beforeZero, Cursor } from "../cursor.ts";
import {
  MAX_TEXT_CHARACTERS,
  reportClass,
  reportField,
  reportLinkedObject,
  reportLoaded,
  reportPictures,
  reportText,
} from "./marks.ts";
import { reportPackage } from "./ole.ts";

const TOKEN = /\\([a-zA-Z]{1,255})(-?\d{1,255})? ?|\\'([^]{2})|\\([^])|([^\\{}]+)|[^]/y;
const READ = new Set(["objdata", "objclass", "fldinst", "template", "pict"]);
const DATA = new Set(["objdata", "pict"]);
const UNSEEN = new Set(["fonttbl", "colortbl", "stylesheet", "info"]);
const BREAKS = new Set(["par", "line", "tab", "cell", "row"]);
const MAX_OPEN_DESTINATIONS = 64;
const MAX_OBJECTS = 256;
const MIN_PICTURE_DIGITS = 128;
const LINKED_OBJECT = 1;

/** Where the text of a group goes. The document's own is named "". */
interface Destination {
  name: string;
  depth: number;
  text: string;
  /** Where its data starts, in the digits read so far. */
  start: number;
}

/** Hexadecimal data of the open destinations, end to end. */
class Digits {
  #buffer: Buffer | undefined;
  length = 0;

  constructor(private capacity: number) {}

  add(text: string): void {
    this.#buffer ??= Buffer.alloc(this.capacity);
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if ((code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 102)) this.#buffer[this.length++] = code;
    }
  }

  /** Word forgets half a byte at `\'hh`, which obfuscators use to shift other readers. */
  align(start: number): void {
    this.length -= (this.length - start) % 2;
  }

  take(start: number): Buffer {
    const hex = this.#buffer?.toString("latin1", start, this.length) ?? "";
    this.length = start;
    return Buffer.from(hex, "hex");
  }
}

export const inspectRtf: Inspector = (bytes, inspection) => {
  const rtf = byteString(bytes);
  const digits = new Digits(2 * rtf.length);
  const pictures: (() => Uint8Array)[] = [];
  const open: Destination[] = [{ name: "", depth: -1, text: "", start: 0 }];
  let [depth, isOptional, fallback, objects] = [0, false, 0, 0];

  function close(): void {
    const { name, text, start } = open.pop()!;
    if (name === "fldinst") reportField(text, inspection);
    else if (name === "template") reportLoaded(text.trim(), inspection);
    else if (name === "objclass") reportClass(text.trim(), inspection);
    else if (digits.length === start) return;
    else if (name === "objdata") {
      if (++objects <= MAX_OBJECTS) reportObject(digits.take(start), inspection);
    } else if (name === "pict" && digits.length - start > MIN_PICTURE_DIGITS) {
      const picture = digits.take(start);
      // PNG or JPEG.
      if (picture[0] === 0x89 || picture[0] === 0xff) pictures.push(() => picture);
    }
    if (DATA.has(name)) digits.length = start;
  }

  for (let at = 0; at < rtf.length;) {
    if (rtf[at] === "{" || rtf[at] === "}") {
      depth = Math.max(depth + (rtf[at++] === "{" ? 1 : -1), 0);
      while (open[open.length - 1].depth > depth) close();
      isOptional = false;
      fallback = 0;
      continue;
    }
    TOKEN.lastIndex = at;
    const [token, word, number, hex, symbol, run] = TOKEN.exec(rtf)!;
    at += token.length;
    const top = open[open.length - 1];
    const isData = DATA.has(top.name);
    let text = "";
    if (word === "bin") {
      const data = new Cursor(bytes, at).bytes(Math.max(Number(number ?? 0), 0));
      at += data.length;
      if (isData) {
        digits.align(top.start);
        digits.add(data.toString("hex"));
      }
    } else if (
      word && (READ.has(word) || UNSEEN.has(word) || (isOptional && top.name !== "unseen" && top.depth < depth))
    ) {
      if (open.length === MAX_OPEN_DESTINATIONS) close();
      open.push({ name: READ.has(word) ? word : "unseen", depth, text: "", start: digits.length });
    } else if (isData) {
      if (run) digits.add(run);
      else if (hex) digits.align(top.start);
    } else if (word === "u" && number) text = String.fromCharCode(Number(number));
    else if (word) text = BREAKS.has(word) ? "\n" : "";
    else if (hex) text = String.fromCharCode(parseInt(hex, 16) || 32).slice(fallback);
    else if (run) text = run.replace(/[\r\n]+/g, "").slice(fallback);
    else if (symbol && "\\{}".includes(symbol)) text = symbol;
    if (text && top.name !== "unseen" && top.text.length <= MAX_TEXT_CHARACTERS) top.text += text;
    isOptional = symbol === "*";
    // A Unicode character is followed by a stand-in for older readers.
    fallback = word === "u" ? 1 : 0;
  }
  while (open.length > 1) close();
  if (objects > MAX_OBJECTS) {
    inspection.skipped({
      en: `objects after the first ${MAX_OBJECTS}`,
      fr: `objets après les ${MAX_OBJECTS} premiers`,
    });
  }
  reportText(open[0].text, inspection);
  reportPictures(pictures, inspection);
};

/** An OLE 1 object, MS-OLEDS §2.2. */
function reportObject(data: Uint8Array, inspection: Inspection): void {
  try {
    const cursor = new Cursor(data, 4);
    const format = cursor.number(4);
    const [name, topic] = [0, 1, 2].map(() => beforeZero(cursor.text(cursor.number(4))));
    reportClass(name, inspection);
    if (format === LINKED_OBJECT) return reportLinkedObject(topic, inspection);
    const native = cursor.bytes(cursor.number(4));
    if (name.toLowerCase() === "package") return reportPackage(native, inspection);
    inspection.finding("embedded_object", name);
    inspection.member({ name: null, size: native.length, read: () => native });
  } catch {
    inspection.skipped({ en: "a damaged embedded object", fr: "un objet incorporé endommagé" });
  }
}
