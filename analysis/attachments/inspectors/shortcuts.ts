import { collapseSpace } from "../../common/mod.ts";
import { beforeZero, Cursor, decodeText } from "../../bytes/mod.ts";
import type { Inspection, Inspector } from "../inspection.ts";
import { PARTS } from "./embedded.ts";
import { reportWrittenLinks } from "./text.ts";

/** Link flags, MS-SHLLINK §2.1.1. */
const HAS = { items: 1, info: 2, name: 4, path: 8, folder: 16, arguments: 32, icon: 64, unicode: 128 };
const FLAGS_OFFSET = 20;
const HEADER_BYTES = 76;
const ENVIRONMENT_BLOCK = 0xa0000001;
/** Windows reads no more of a string other than the arguments and the icon, whatever length it declares. */
const MAX_PATH = 260;
/** Windows opens no longer path. */
const MAX_LONG_PATH = 32_767;

export const inspectLnk: Inspector = (bytes, inspection) => {
  const flags = new Cursor(bytes, FLAGS_OFFSET).uint(4);
  const cursor = new Cursor(bytes, HEADER_BYTES);
  const string = (flag: number, limit = Infinity) =>
    flags & flag ? cursor.text(Math.min(cursor.uint(2), limit), (flags & HAS.unicode) !== 0) : "";
  const items = flags & HAS.items ? itemPath(cursor.upTo(cursor.uint(2))) : "";
  const info = flags & HAS.info ? infoPath(sizedBlock(cursor)) : "";
  const [, relative] = [HAS.name, HAS.path, HAS.folder].map((flag) => string(flag, MAX_PATH));
  const [parameters, icon] = [string(HAS.arguments), string(HAS.icon)];
  const target = environmentPath(cursor, inspection) || info || relative || items;
  // Arguments are padded with blanks to push them out of the Properties window.
  const command = collapseSpace(`${target} ${parameters}`);
  if (command) inspection.finding("shortcut_target", command);
  reportWrittenLinks(`${command} ${icon}`.replaceAll("'", " "), inspection);
  for (const raw of [target, icon]) if (raw.startsWith("\\\\")) inspection.link({ raw, source: "href" });
};

/** A block whose first field is its whole size. */
function sizedBlock(cursor: Cursor): Uint8Array {
  const size = cursor.uint(4);
  cursor.at -= 4;
  return cursor.upTo(Math.max(size, 4));
}

/** From the drive and file entries of a shell item list. */
function itemPath(list: Uint8Array): string {
  const names = [];
  for (const cursor = new Cursor(list); cursor.left > 2;) {
    const item = cursor.upTo(Math.max(cursor.uint(2) - 2, 0));
    if (item[0] === 0x2f) names.push(new Cursor(item, 1).text(2));
    else if (item[0] >> 4 === 3) names.push(beforeZero(new Cursor(item, 12).text(MAX_PATH, (item[0] & 4) !== 0)));
  }
  return names.join("\\");
}

function infoPath(info: Uint8Array): string {
  if (info.length < 28) return "";
  const offset = (at: number) => new Cursor(info, at).uint(4);
  const text = (at: number) => at ? new Cursor(info.subarray(at, at + MAX_LONG_PATH)).terminated() : "";
  const [local, network, suffix] = [text(offset(16)), offset(20), text(offset(24))];
  if (local || !network || network + 12 > info.length) return local + suffix;
  return `${text(network + offset(network + 8))}\\${suffix}`;
}

function environmentPath(cursor: Cursor, { budget }: Inspection): string {
  while (cursor.left >= 8 && budget.take(PARTS)) {
    const block = new Cursor(sizedBlock(cursor), 4);
    if (block.left < 4) break;
    if (block.uint(4) !== ENVIRONMENT_BLOCK) continue;
    const narrow = beforeZero(block.text(MAX_PATH));
    return beforeZero(block.text(MAX_PATH, true)) || narrow;
  }
  return "";
}

export const inspectUrlFile: Inspector = (bytes, inspection) => {
  for (
    const [, key, value] of decodeText(bytes, null).matchAll(/^[ \t]*(URL|IconFile|WorkingDirectory)[ \t]*=(.*)/gim)
  ) {
    if (!inspection.budget.take(PARTS)) return;
    const raw = value.trim();
    const isTarget = key.toUpperCase() === "URL";
    const isRemote = /^(?:\\\\|[a-z][a-z\d+.-]+:)/i.test(raw);
    if (raw && (isTarget || isRemote)) inspection.finding("shortcut_target", raw);
    if (isRemote) inspection.link({ raw, source: isTarget ? "href" : "frame" });
  }
};
