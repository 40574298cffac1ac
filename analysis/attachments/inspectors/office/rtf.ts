import { beforeZero, byteString, Cursor } from "../../../bytes/mod.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { PARTS, reportEmbedded } from "../embedded.ts";
import { reportText, TextPieces } from "../text.ts";
import { TOKENS } from "./limits.ts";
import { reportClass, reportField, reportLinkedObject, reportLoaded } from "./marks.ts";
import { reportPackage } from "./ole.ts";
import { Digits } from "./rtf_digits.ts";

const TOKEN = /\\([a-zA-Z]{1,255})(-?\d{1,255})? ?|\\'([^]{2})|\\([^])|([^\\{}]{1,65536})|[^]/y;
const READ = new Set(["objdata", "objclass", "fldinst", "template", "pict", "shptxt"]);
const DATA = new Set(["objdata", "pict"]);
const UNSEEN = new Set(["fonttbl", "colortbl", "stylesheet", "info"]);
const BREAKS = new Set(["par", "line", "tab", "cell", "row"]);
const MAX_OPEN_DESTINATIONS = 64;
const TOKENS_PER_CHARGE = 256;
const MIN_PICTURE_DIGITS = 128;
const LINKED_OBJECT = 1;
const WESTERN = new TextDecoder("windows-1252").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

const TOO_DEEP = {
  en: `destinations nested more than ${MAX_OPEN_DESTINATIONS} deep`,
  fr: `destinations imbriquées sur plus de ${MAX_OPEN_DESTINATIONS} niveaux`,
};

/** Where the text of a group goes. The document's own is named "". */
interface Destination {
  name: string;
  depth: number;
  text: TextPieces;
  /** Where its data starts, in the digits read so far. */
  start: number;
}

export const inspectRtf: Inspector = (bytes, inspection) => {
  const rtf = byteString(bytes);
  const digits = new Digits(2 * rtf.length);
  const { budget } = inspection;
  const pictures: Uint8Array[] = [];
  const open: Destination[] = [{ name: "", depth: -1, text: new TextPieces(), start: 0 }];
  let [depth, isOptional, fallback, tokens, isTooDeep] = [0, false, 0, 0, false];

  function close(): void {
    const { name, text: pieces, start } = open.pop()!, text = pieces.take();
    if (name === "shptxt") open[0].text.add(`\n${text}\n`);
    else if (name === "fldinst") reportField(text, inspection);
    else if (name === "template") reportLoaded(text.trim(), inspection);
    else if (name === "objclass") reportClass(text.trim(), inspection);
    else if (digits.length === start) return;
    else if (name === "objdata") {
      if (budget.take(PARTS)) reportObject(digits.take(start), inspection);
    } else if (name === "pict" && digits.length - start > MIN_PICTURE_DIGITS) {
      const picture = digits.take(start);
      // PNG or JPEG.
      if ((picture[0] === 0x89 || picture[0] === 0xff) && budget.take(PARTS)) pictures.push(picture);
    }
    if (DATA.has(name)) digits.length = start;
  }

  for (let at = 0; at < rtf.length;) {
    if (++tokens % TOKENS_PER_CHARGE === 0 && !budget.take(TOKENS, TOKENS_PER_CHARGE)) break;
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
      const data = new Cursor(bytes, at).upTo(Math.max(Number(number ?? 0), 0));
      at += data.length;
      if (isData) {
        digits.align(top.start);
        digits.addBytes(data);
      }
    } else if (
      word && (READ.has(word) || UNSEEN.has(word) || (isOptional && top.name !== "unseen" && top.depth < depth))
    ) {
      if (open.length === MAX_OPEN_DESTINATIONS) {
        isTooDeep = true;
        close();
      }
      open.push({ name: READ.has(word) ? word : "unseen", depth, text: new TextPieces(), start: digits.length });
    } else if (isData) {
      if (run) digits.add(run);
      else if (hex) digits.align(top.start);
    } else if (word === "u" && number) text = String.fromCharCode(Number(number));
    else if (word) text = BREAKS.has(word) ? "\n" : "";
    else if (hex) text = (WESTERN[parseInt(hex, 16) || 32] ?? " ").slice(fallback);
    else if (run) text = run.replace(/[\r\n]+/g, "").slice(fallback);
    else if (symbol && "\\{}".includes(symbol)) text = symbol;
    if (text && top.name !== "unseen") top.text.add(text);
    isOptional = symbol === "*";
    // A Unicode character is followed by a stand-in for older readers.
    fallback = word === "u" ? 1 : 0;
  }
  while (open.length > 1) close();
  if (isTooDeep) inspection.skipped(TOO_DEEP, { excessive: true });
  reportText(open[0].text.take(), inspection);
  for (const picture of pictures) inspection.part(picture);
};

/** An OLE 1 object, MS-OLEDS §2.2. */
function reportObject(data: Uint8Array, inspection: Inspection): void {
  try {
    const cursor = new Cursor(data, 4);
    const format = cursor.uint(4);
    const [name, topic] = [0, 1, 2].map(() => beforeZero(cursor.text(cursor.uint(4))));
    reportClass(name, inspection);
    if (format === LINKED_OBJECT) return reportLinkedObject(topic, inspection);
    const native = cursor.upTo(cursor.uint(4));
    if (name.toLowerCase() === "package") return reportPackage(native, inspection);
    inspection.finding("embedded_object", name);
    reportEmbedded({ name: null, content: native }, inspection);
  } catch {
    inspection.skipped({ en: "a damaged embedded object", fr: "un objet incorporé endommagé" });
  }
}
